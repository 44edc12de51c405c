// Prints the results of node:test as cmocka does, which is what scripts/run-tests counts.

import { inspect } from "node:util";

export default async function* report(events) {
    for await (const { type, data } of events) {
        if (type === "test:diagnostic") yield `${data.message}\n`;
        if (type === "test:pass")
            yield `[ RUN      ] ${data.name}\n[       OK ] ${data.name} (${Math.round(data.details.duration_ms)} ms)\n`;
        if (type === "test:fail") {
            const error = inspect(data.details.error.cause ?? data.details.error);
            yield `[ RUN      ] ${data.name}\n${error}\n[  FAILED  ] ${data.name}\n`;
        }
    }
}
