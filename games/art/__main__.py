from games.art import files

for path, text in files().items():
    path.write_text(text, encoding="utf-8")
    print(f"{path.name}: {len(text)} bytes")
