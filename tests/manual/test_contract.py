"""Each rule of the contract names tests that exist, and each rule that is cited is in the contract."""

import re
import unittest

from pages import PAGES, ROOT, read, sources

CONTRACT = ROOT / "docs/contract.md"
LABEL = r"[TEFQSC][1-9]\d?"
RULES = dict(re.findall(rf"^### ({LABEL}) (.*?)(?=^#|\Z)", read(CONTRACT), re.MULTILINE | re.DOTALL))
NOT_RULES = {"C11", "C17", "C99"}


class Contract(unittest.TestCase):
    def test_each_rule_names_tests_that_exist(self):
        self.assertTrue(RULES)
        for label, text in RULES.items():
            named = re.findall(r"\[`(\w+)`\]\((\.\./tests/\S+)\)", text)
            self.assertTrue(named, f"{label} names no test")
            for name, path in named:
                tests = re.findall(r"^(?:TEST\(|def )(\w+)", read(CONTRACT.parent / path), re.MULTILINE)
                self.assertIn(name, tests, f"{label} names a test that {path} does not have")

    def test_each_cited_rule_is_in_the_contract(self):
        for path in [*PAGES, *sources("include", "src", "tests", "examples", "bench")]:
            cited = set(re.findall(rf"(?<![\w%\\]){LABEL}\b", read(path)))
            self.assertEqual(cited - NOT_RULES - set(RULES), set(), path)


if __name__ == "__main__":
    unittest.main()
