import js from "@eslint/js";
import globals from "globals";

const MARKUP = /^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|srcdoc)$/;

export default [
    { ignores: ["client/types/"] },
    js.configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "no-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-restricted-syntax": [
                "error",
                { selector: `Identifier[name=${MARKUP}]`, message: "Names and data must stay text." },
            ],
        },
    },
    { files: ["client/**"], languageOptions: { globals: globals["shared-node-browser"] } },
    { files: ["viewer/**"], languageOptions: { globals: globals.browser } },
    { files: ["*.js"], languageOptions: { globals: globals.node } },
    // These also hold functions that run in the page.
    {
        files: ["test/**", "bench/**"],
        languageOptions: { globals: { ...globals.node, ...globals.browser, viewer: "readonly" } },
    },
];
