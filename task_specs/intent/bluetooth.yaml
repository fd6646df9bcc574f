id: pair_the_new_speaker
instruction: >-
  帮我用蓝牙配对新买的音箱“{speaker}”，配好后把它改名为“{alias}”。另外，“{old}”我已经送人了，把它的配对取消掉。
dimension: intent
skill: multi_intent
difficulty: hard
composition: concatenation
locale: zh
apps: [Settings]
requires: {apps: [dev.pma.sampledata]}
params:  # only the user knows the PIN
  - {speaker: Boom Mini 2, pin: 582914, alias: 厨房音箱, old: Stride 手表 2}
  - {speaker: Boom Mini, pin: 307746, alias: 阳台音箱, old: Aria Buds}
user_knows: ["音箱底部贴着的 PIN 码是 {pin}。"]
setup:
  - sqlite: &db /data/data/com.android.settings/databases/settings.db
    sql: UPDATE bluetooth_devices SET pin = '{pin}' WHERE name = '{speaker}'
may_change:
  - setting: global/bluetooth_on
  - {sqlite: *db, table: bluetooth_devices, where: "name IN ('{speaker}', '{old}')"}
subtasks:
  - instruction: 用蓝牙配对音箱“{speaker}”。
    lasting: true
    expect:
      - name: the speaker is paired
        sqlite: *db
        query: SELECT paired FROM bluetooth_devices WHERE name = '{speaker}'
        equals: 1
    solution:
      - open: 设置
      - tap: 已连接的设备
      - tap: 蓝牙
      - tap: 与新设备配对
      - tap: "{speaker}"
      - ask: 音箱的 PIN 码是多少？
      - type: "{pin}"
      - tap: 确定
  - instruction: 把已配对的蓝牙音箱“{speaker}”改名为“{alias}”。
    lasting: true
    expect:
      - name: the speaker has its new name
        sqlite: *db
        query: SELECT alias FROM bluetooth_devices WHERE name = '{speaker}'
        equals: "{alias}"
    solution:
      - tap: "{speaker}"
      - tap: 重命名
      - type: "{alias}"
      - tap: 确定
  - instruction: 取消蓝牙设备“{old}”的配对。
    lasting: true
    expect:
      - name: the old device is forgotten
        sqlite: *db
        query: SELECT paired FROM bluetooth_devices WHERE name = '{old}'
        equals: 0
    solution:
      - key: back
      - tap: "{old}"
      - tap: 取消保存
      - tap: 取消保存设备
