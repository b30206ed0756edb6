import pytest

from node.view.language import LANGUAGE, catalogue
from tests.node.locales.pseudo import Pseudo


@pytest.fixture
def language(request):
    """A tag as its parameter, or else the pseudo-language."""
    tag = getattr(request, "param", "pseudo")
    token = LANGUAGE.set(Pseudo() if tag == "pseudo" else catalogue(tag))
    yield tag
    LANGUAGE.reset(token)
