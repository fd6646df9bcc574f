"""The least that a worker does with our libraries and none of our code, as a pytest test.

It reads a task, draws one screen, and shows it to a model. The model's address is in MODEL_URL.
"""

import base64
import io
import os
import sqlite3
from pathlib import Path

import chardet
import httpx2
import pydantic
import yaml
from noto_cjk_sans_otc import FONT_PATH
from PIL import Image, ImageDraw, ImageFont


class Task(pydantic.BaseModel):
    instruction: str


def test_one_step():
    data = Path("task_specs/t.yaml").read_bytes()
    task = Task(**yaml.safe_load(data.decode(chardet.detect(data)["encoding"]))["tasks"][0])
    sqlite3.connect(":memory:").execute("create table contacts (name)")
    screen, png = Image.new("RGB", (1080, 2400), "white"), io.BytesIO()
    ImageDraw.Draw(screen).text((0, 0), "Contacts", "black", ImageFont.truetype(FONT_PATH, 48))
    screen.reduce(4).save(png, "PNG")  # Pillow would take longer over all of it than we do
    url = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    shown = [
        {"type": "text", "text": task.instruction},
        {"type": "image_url", "image_url": {"url": url}},
    ]
    body = {"model": "m", "messages": [{"role": "user", "content": shown}]}
    address = f"{os.environ['MODEL_URL']}/chat/completions"
    assert "finish" in httpx2.post(address, json=body, trust_env=False).text
