"""The man page has the commands, options and defaults that --help has, and no others."""

import re
import subprocess
import unittest

from pages import COMMAND, ROOT, read

PAGE = re.sub(r"\\f[BIR]", "", read(ROOT / "docs/tactus.1")).replace("\\-", "-")
SECTIONS = dict(re.findall(r"^\.SS (\w+)\n(.*?)(?=^\.S[SH] )", PAGE, re.MULTILINE | re.DOTALL))


def help_of(*words):
    return subprocess.run([COMMAND, *words, "--help"], capture_output=True, text=True, check=True).stdout


def with_defaults(options):
    return {(name, value): re.findall(r"default:? (\d[\dx.]*(?<!\.))", text) for name, value, text in options}


class ManPage(unittest.TestCase):
    maxDiff = None

    def test_it_has_each_command_with_its_usage(self):
        self.assertEqual(list(SECTIONS), re.findall(r"^  tactus (\w+) ", help_of(), re.MULTILINE))
        for command in SECTIONS:
            self.assertIn(help_of(command).splitlines()[0].removeprefix("Usage: "), PAGE.splitlines())

    def test_each_command_has_the_same_options_and_defaults(self):
        for command, section in SECTIONS.items():
            with self.subTest(command):
                helped = re.findall(r"^  (--[\w-]+)(?: (\S+))?  +(.*)", help_of(command), re.MULTILINE)
                paged = re.findall(r'^\.TP\n\.BI? (--[\w-]+)(?: " (\S+)")?\n(.*)', section, re.MULTILINE)
                self.assertTrue(helped)
                self.assertEqual(with_defaults(paged), with_defaults(helped))

    def test_it_has_the_same_environment_variables(self):
        helped = re.findall(r"TACTUS_\w+", "".join([help_of(), *map(help_of, SECTIONS)]))
        self.assertEqual(set(re.findall(r"^\.TP\n\.B (TACTUS_\w+)", PAGE, re.MULTILINE)), set(helped))


if __name__ == "__main__":
    unittest.main()
