"""A back end for tests."""


class MemoryBackend:
    def __init__(self) -> None:
        self.records: dict[str, bytes] = {}

    async def read(self, name: str) -> bytes | None:
        return self.records.get(name)

    async def write(self, name: str, content: bytes) -> None:
        self.records[name] = content

    async def write_all(self, records: dict[str, bytes]) -> None:
        for name, content in records.items():
            await self.write(name, content)

    async def remove(self, name: str) -> None:
        self.records.pop(name, None)

    async def stamps(self, folder: str) -> dict[str, str]:
        return {name: str(hash(content)) for name, content in self.records.items() if name.startswith(f"{folder}/")}
