import pytest

from svmstudio.ui.kit.markup import paragraphs


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("**a** *b* x_{i}^{2}", ["<strong>a</strong> <em>b</em> x<sub>i</sub><sup>2</sup>"]),
        ("a\n\nb", ["a", "b"]),
        ("**支持向量。**是", ["<strong>支持向量。</strong>是"]),
        ("2 * 3 * 4 and a_b_c", ["2 * 3 * 4 and a_b_c"]),
        ("$a*b*_{c}$", ["[a*b*_{c}]"]),
        ("<b>a</b> &amp; [b](c) ![d](e)", ["&lt;b&gt;a&lt;/b&gt; &amp;amp; [b](c) ![d](e)"]),
        ("# a\n\n    b", ["# a", "b"]),
    ],
)
def test_markup_formats_and_does_nothing_else(markup, expected):
    assert paragraphs(markup, lambda formula: f"[{formula}]") == expected
