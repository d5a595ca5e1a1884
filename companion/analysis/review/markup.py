"""Builds HTML and SVG as a tree, in which a string is always text and never markup."""

from xml.etree.ElementTree import Element

Content = Element | str | None


def element(tag: str, *children: Content, **attributes: object) -> Element:
    """An attribute's underscores become hyphens, and a last one is dropped, as in `class_`."""
    made = Element(tag)
    for name, value in attributes.items():
        if value is not None:
            made.set(name.rstrip("_").replace("_", "-"), str(value))
    for child in children:
        if isinstance(child, Element):
            made.append(child)
        elif child and len(made):
            made[-1].tail = (made[-1].tail or "") + child
        elif child:
            made.text = (made.text or "") + child
    return made
