import pytest

from pytest_mobile_agent.agents.model import ModelAgent


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_prompt_file_as_people_save_it(tmp_path, encoding):
    (tmp_path / "p.txt").write_bytes("请点击屏幕\r\n".encode(encoding))
    given = {"model": "m", "base_url": "http://127.0.0.1/v1"}
    given |= {"prompt_file": "p.txt", "grounding_prompt_file": "p.txt"}
    options = ModelAgent.Options.model_validate(given, context={"path": tmp_path / "a.yaml"})
    assert options.prompt == options.grounding_prompt == "请点击屏幕\n"
