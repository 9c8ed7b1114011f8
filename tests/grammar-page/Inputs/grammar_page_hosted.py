"""Holds the page in a frame as the playground does, with the native lrcc-grammar behind its host."""

import json
from pathlib import Path

from browser import Browser, browser
from grammar_pages import explosive_grammar, has, link, same, tool

HOST = """<!DOCTYPE html><link rel="icon" href="data:,">
<input id="editor"><br><iframe style="width: 900px; height: 650px"></iframe>
<script>
var place = "", waiting = [], rewritten = "";
var host = {
  readAddress: () => place, writeAddress: text => place = text, setGrammar: text => rewritten = text,
  run: words => new Promise(answer => waiting.push({ words, answer })),
};
</script>"""


class Playground:
    def __init__(self, page: Browser) -> None:
        self.page = page
        self.file = ""
        Path("host.html").write_text(HOST)
        page.open(Path("host.html"))
        shell = tool("page", "--part=shell").stdout.replace("<body>", "<body><script>host = parent.host</script>", 1)
        page.run("document.querySelector('iframe').srcdoc = arguments[0]", shell)
        page.wait(lambda: page.run("return frames[0].showData && frames[0].document.readyState === 'complete'"))

    def show(self, file: str) -> None:
        self.file = file
        data = json.loads(tool("page", "--format=json", "--part=grammar", file).stdout)
        self.page.run("frames[0].showData(arguments[0])", data)

    def serve(self) -> list[str]:
        """Answers until the page asks no more, and gives what it asked."""
        asked = []
        while words := self.page.run("return waiting[0]?.words"):
            done = tool(words[0], self.file, *words[1:])
            self.page.run("waiting.shift().answer(arguments[0])", {"status": done.returncode, "output": done.stdout, "errors": done.stderr})
            asked.append(" ".join(word for word in words if word != "--format=json"))
        return asked

    def click(self, scope: str, text: str) -> list[str]:
        with self.page.inside("iframe"):
            link(self.page, scope, text)
        return self.serve()

    def text(self, selector: str) -> str:
        with self.page.inside("iframe"):
            return self.page.text(selector)


def check(page: Browser) -> None:
    playground = Playground(page)
    page.click("#editor")
    playground.show("expression.txt")
    same(playground.serve(), ["page --part=classes,examples --method=lalr"])
    same((playground.text("h1, .theme"), page.run("return document.activeElement.id")), ("", "editor"))
    same(playground.click("[data-method=slr]", "table"), ["page --part=parser --method=slr"])
    same(playground.click(".grid", "s5"), [])
    same(page.run("return place"), "states/5&method=slr")

    playground.show("pairs.txt")  # is overtaken
    playground.show("assignment.txt")
    playground.serve()
    has(playground.text(".kernel"), "L → id •")

    page.run("place = 'parse/id=*id&method=lr1&step=4'; frames[0].addressChanged()")
    same(playground.serve(), ["page --part=parser,lexicon --method=lr1", "parse --method=lr1 -- id=*id"])
    same(playground.text("#stack li"), "0 L 2 = 6")
    same(playground.click("#parse", "Step →"), [])
    same(playground.click("#parse", "Automaton"), ["page --part=drawing --method=lr1"])
    has(playground.text(".node.lit"), "L → * • R, $")
    playground.show("expression.txt")
    playground.serve()
    has(playground.text("[role=status]"), "has no symbol called =")

    playground.click("#tabs", "Transform")
    playground.click("#transform", "Use this grammar")
    has(page.run("return rewritten"), "E' -> + T E' | ε")

    Path("explosive.txt").write_text(explosive_grammar(16))
    playground.show(str(Path("explosive.txt").resolve()))
    playground.serve()
    playground.click("#tabs", "Automaton")
    has(playground.text("#notice"), "LR(1) automaton has more than")


with browser() as opened:
    check(opened)
