"""The files, headings, calls and constants that the manual names exist, and it leaves nothing out."""

import json
import re
import unittest

from pages import PAGES, ROOT, anchors, links, prose, read, sources


def linked_from(page):
    return {path for path, _ in links(ROOT / page)}


def words_in(*pages):
    """Return the words that are in quotes or set as code."""
    return set(re.findall(r'(?<=[`"])[\w$]+(?=[`"])', "".join(prose(ROOT / "docs" / page) for page in pages)))


class References(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading_of_the_project(self):
        for page in PAGES:
            for path, anchor in links(page):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    self.assertTrue(path.exists() and path.is_relative_to(ROOT))
                    self.assertTrue(not anchor or anchor in anchors(path))

    def test_each_call_and_constant_is_in_the_source(self):
        name = re.compile(r"\b(?:tac|TAC)_\w+")
        known = {word for path in sources("include", "src") for word in name.findall(read(path))}
        for page in PAGES:
            self.assertEqual(set(name.findall(prose(page))) - known, set(), page.name)

    def test_the_readme_lists_each_page(self):
        self.assertEqual(set(ROOT.glob("docs/*.md")) - linked_from("README.md"), set())

    def test_the_architecture_has_each_folder_of_the_source(self):
        folders = {path.parent for path in sources("src") if path.suffix == ".c"}
        self.assertEqual(folders - linked_from("docs/architecture.md"), set())

    def test_the_pages_on_scenes_have_each_key_and_keyword_of_the_schema(self):
        words = set()

        def note(part):
            words.update(part.get("properties", ()), part.get("enum", ()))
            if isinstance(part.get("const"), str):
                words.add(part["const"])
            return part

        json.loads(read(ROOT / "docs/scene.schema.json"), object_hook=note)
        self.assertEqual(words - {None, False} - words_in("scenes.md", "characters.md"), set())

    def test_the_page_on_the_node_has_each_event_of_the_log(self):
        source = "".join(map(read, sources("src")))
        events = set(re.findall(r'TAC_LOG_\w+,\s*"(\w+)"', source))
        self.assertIn("serving", events)
        self.assertEqual(events - words_in("node.md"), set())


if __name__ == "__main__":
    unittest.main()
