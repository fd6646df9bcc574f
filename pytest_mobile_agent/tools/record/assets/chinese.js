"use strict";
Object.assign(CHINESE, {
  "The phone's screen": "手机屏幕",
  "Click to tap. Hold or right-click for a long press, Shift-click for a double tap. Drag to swipe, hold and then drag to move something, and use the wheel to scroll.":
    "单击即点按；按住或右键为长按；Shift+单击为双击。拖动即滑动，按住后再拖动可移动对象，滚轮用于滚动。",
  Back: "返回", Home: "主屏幕", Recents: "最近任务", Enter: "回车", Delete: "删除", "Zoom in": "放大", "Zoom out": "缩小", Wait: "等待",
  App: "应用", Open: "打开", "Text for the focused field": "要输入到当前输入框的文字", Type: "输入",
  "Another key, such as VOLUME_UP": "其他按键，如 VOLUME_UP", Key: "按键", Press: "按下",
  "The answer, if the task is a question": "答案（如果任务是提问）", Answer: "回答",
  Undo: "撤销", "Start over": "重新开始", "Make these steps the setup": "将这些步骤设为准备步骤", Pause: "暂停", Resume: "继续",
  Setup: "准备步骤", Solution: "解法", Instruction: "任务指令", "All that the agent is told": "智能体能看到的全部说明",
  "File name": "文件名", "Propose checks": "生成检查项", "Save the task": "保存任务",
  "Do the task on the phone, then propose checks from what changed.": "先在手机上完成任务，再根据变化生成检查项。",
  Checks: "检查项", "May change": "允许的改动", "Any other change fails the task": "其他任何改动都判为失败",
  "Your own steps make a change that is unticked, so the solution would fail.": "你的步骤产生了未勾选的改动，解法将无法通过。",
  "Risky actions that agents may take": "允许智能体执行的高风险操作",
  "no change on screen": "屏幕无变化",
  "Nothing differs from the start, so there is nothing to check.": "与开始时没有区别，因此没有可检查的内容。",
  "The step is forgotten, but this phone keeps what it did. Pause, put that back by hand, and resume.":
    "该步骤已移除，但手机上的改动仍在。请暂停，手动还原后再继续。",
  "This phone keeps what the earlier steps changed. If that matters, pause, put it back by hand, and start over again.":
    "之前的改动仍留在手机上。如有影响，请暂停，手动还原后再重新开始。",
  "Discard these {0} steps?": "放弃这 {0} 个步骤？",
  "Saved. To prove it sound, run:": "已保存。运行以下命令验证：",
});
