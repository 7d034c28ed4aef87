import pytest

from winnow.graph.merging.glossary import Glossary, load_glossary


@pytest.fixture(scope="session")
def glossary() -> Glossary:
    return load_glossary()
