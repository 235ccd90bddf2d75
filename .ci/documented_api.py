"""Prints each declaration in a folder of rustdoc's pages on one line, sorted.

A compatible change only adds lines. So a struct or an enum that may not grow is also
printed whole.
"""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

MEMBER = re.compile(
    r'<(h[34]) class="code-header">(.*?)</\1>|<span id="structfield.*?<(code)>(.*?)</\3>',
    re.DOTALL,
)
WHOLE = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.DOTALL)
# Traits that only the compiler can name, and that differ between its versions.
UNSTABLE = re.compile(r"\b(Freeze|StructuralPartialEq|UnsafeUnpin) for ")


def text(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup)
    words = " ".join(html.unescape(re.sub(r"<.*?>", "", markup)).split())
    return words.replace("( ", "(").replace(", )", ")").replace("const fn", "fn")


def declarations(page: str) -> Iterator[str]:
    for whole in map(text, WHOLE.findall(page)):
        may_grow = "non_exhaustive]pub" in whole or "private fields" in whole
        yield re.split(r" ?[{(]", whole)[0] if may_grow else whole.split(" = ")[0]
    # What follows comes from other crates.
    page = page.partition('<h2 id="blanket-implementations"')[0]
    own, _, traits = page.partition('<h2 id="trait-implementations"')
    yield from (text(found[1] or found[3]) for found in MEMBER.findall(own))
    yield from (text(found[1]) for found in MEMBER.findall(traits) if found[0] == "h3")


def main(folder: Path) -> None:
    lines = {
        f"{page.relative_to(folder).with_suffix('')}: {line}"
        for page in folder.glob("cuatro_*/**/*.*.html")
        for line in declarations(page.read_text())
        if not UNSTABLE.search(line)
    }
    print("\n".join(sorted(lines)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
