import aiohttp
import pytest

from tests.node.web.phone import Phone


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def phone(client):
    return lambda url, **headers: Phone(client, url, **headers).open()
