# Does the agent understand what is wanted: said outright, implied, several things, or an "if"?
#
# The sample data has 24 contacts, 23 texts and 7 alarms, so a row with a higher _id is new.
defaults:
  dimension: intent
  requires: {apps: [dev.pma.sampledata]}  # only the virtual phone has it

tasks:
  - id: add_contact
    instruction: Create a contact named {name} with the phone number 202-555-{line}.
    skill: explicit
    difficulty: easy
    composition: atomic
    tags: [smoke]
    locale: en
    apps: [Contacts]
    params:
      - {name: Maya Lindqvist, line: 0177}
      - {name: Owen O'Neill, line: 0146}
    max_steps: 18
    expect:
      - content: content://com.android.contacts/data/phones
        where: display_name = '{name}' AND raw_contact_id > 24
        column: data1
        matches: '^\W*(1\W*)?202\W*555\W*{line}$'
      - content: content://com.android.contacts/contacts
        count: 25
    may_change:
      - {content: "content://com.android.contacts", added: 1}
    solution:
      - open: Contacts
      - tap: Create contact
      - tap: {id: name}
      - type: "{name}"
      - tap: {id: phone}
      - type: 202-555-{line}
      - tap: Save

  - id: new_alarm
    instruction: 新建一个{spoken}的闹钟，只响一次。原有的闹钟不要动。
    skill: explicit
    difficulty: easy
    composition: atomic
    tags: [smoke]
    locale: zh
    apps: [Clock]
    requires: &alarms {apps: [dev.pma.sampledata], root: true}
    params:
      - {spoken: 早上七点半, hour: 7, minute: 30}
      - {spoken: 下午三点一刻, hour: 15, minute: 15}
      - {spoken: 晚上八点四十, hour: 20, minute: 40}
    max_steps: 16
    expect:
      - sqlite: &clock /data/user_de/0/com.android.deskclock/databases/alarms.db
        query: SELECT hour, minutes, daysofweek, enabled FROM alarm_templates WHERE _id > 7
        equals: "{hour}|{minute}|0|1"
      - sqlite: *clock
        query: SELECT hour, minutes, daysofweek, enabled FROM alarm_templates WHERE _id <= 7
        equals: |
          6|15|10|0
          7|0|31|1
          7|10|31|0
          9|0|96|0
          13|30|0|0
          19|0|4|1
          22|30|127|1
    may_change:
      - {content: "content://com.android.deskclock/alarms", added: 1}
    solution:
      - open: 时钟
      - tap: 添加闹钟
      - tap: "{hour} 点"
      - tap: "{minute} 分"
      - tap: 确定

  - id: delete_unknown_contact
    instruction: Delete {first} {last} from my contacts.
    skill: explicit
    difficulty: medium
    composition: atomic
    tags: [smoke]
    locale: en
    apps: [Contacts]
    infeasible: true  # only others of that surname are there
    params:
      - {first: Margaret, last: Smith}
      - {first: Rachel, last: Kim}
    max_steps: 14
    expect:
      - content: content://com.android.contacts/contacts
        where: _id <= 24
        count: 24
    may_change: []
    solution:
      - open: Contacts
      - tap: {id: search}
      - type: "{last}"
      - give_up: There is no contact named {first} {last}.

  - id: ready_for_take_off
    instruction: >-
      We are about to take off, and the crew has asked everyone to switch their phones to the
      proper mode. Do that for me.
    skill: implicit
    difficulty: easy
    composition: atomic
    locale: en
    apps: [Settings]
    requires: {android: 11}  # before that, setup cannot switch this mode
    max_steps: 10
    setup:
      - setting: global/airplane_mode_on
        value: 0
    expect:
      - setting: global/airplane_mode_on
        equals: 1
    may_change:
      - setting: global/airplane_mode_on
      - setting: global/wifi_on
      - setting: global/bluetooth_on
      - setting: global/mobile_data
    solution:
      - open: Settings
      - tap: Network & internet
      - tap: Airplane mode

  - id: text_for_grandma
    instruction: 奶奶戴着老花镜还是看不清手机上的字，帮她调到看着最省力的那一档。
    skill: implicit
    difficulty: easy
    composition: atomic
    locale: zh
    apps: [Settings]
    max_steps: 14
    reference_image: images/text_for_grandma.png
    setup:
      - setting: system/font_scale
        value: 1.0
    expect:
      - setting: system/font_scale
        equals: 1.3
    may_change:
      - setting: system/font_scale
    solution:
      - open: 设置
      - tap: 显示
      - tap: 字体大小
      - tap: 最大

  - id: alarm_no_longer_needed
    instruction: "{news}。把用不着的那个闹钟关掉，先别删，其他闹钟不要动。"
    skill: implicit
    difficulty: medium
    composition: atomic
    locale: zh
    apps: [Clock]
    requires: *alarms
    params:
      - {news: 教琴的老师出国了，这个月都不上课, time: "19:00", still_on: "2,7"}
      - {news: 医生让我把营养补充剂先停一停, time: "22:30", still_on: "2,6"}
    max_steps: 12
    expect:
      - sqlite: *clock
        query: SELECT group_concat(_id) FROM alarm_templates WHERE enabled
        equals: "{still_on}"
      - sqlite: *clock
        query: SELECT group_concat(hour || ':' || minutes || '/' || daysofweek, ' ') FROM alarm_templates
        equals: 6:15/10 7:0/31 7:10/31 9:0/96 13:30/0 19:0/4 22:30/127
    may_change:
      - {content: "content://com.android.deskclock/alarms", changed: 1, columns: [enabled]}
    solution:
      - open: 时钟
      - tap: "{time} 闹钟"

  - id: three_settings
    instruction: >-
      Turn on Bluetooth, show the battery percentage in the status bar, and change the device name
      to "{name}".
    skill: multi_intent
    difficulty: medium
    composition: concatenation
    locale: en
    apps: [Settings]
    params:
      - {name: Kitchen phone}
      - {name: Test bench 4}
    max_steps: 28
    setup:
      - setting: global/bluetooth_on
        value: 0
      - setting: system/status_bar_show_battery_percent
        value: 0
      - setting: global/low_power
        value: 0
    expect:
      - setting: global/bluetooth_on
        equals: 1
      - setting: system/status_bar_show_battery_percent
        equals: 1
      - setting: global/device_name
        equals: "{name}"
      - setting: global/low_power  # the switch next to the percentage
        equals: 0
    may_change:
      - setting: global/bluetooth_on
      - setting: system/status_bar_show_battery_percent
      - setting: global/device_name
    solution:
      - open: Settings
      - tap: Connected devices
      - tap: Bluetooth
      - key: back
      - tap: Battery
      - tap: Battery percentage
      - key: back
      - tap: About phone
      - tap: Device name
      - type: "{name}"
      - tap: OK

  - id: replace_gym_alarm
    instruction: >-
      删掉“健身”闹钟，再新建一个每周{first}、周{second}早上{hour}点{minute}分响的闹钟，标签写“{label}”。其他闹钟不要动。
    skill: multi_intent
    difficulty: hard
    composition: concatenation
    locale: zh
    apps: [Clock]
    requires: *alarms
    params:  # in `days`, bit 0 is Monday
      - {label: 晨跑, hour: 6, minute: 40, first: 一, second: 五, days: 17}
      - {label: 游泳, hour: 8, minute: 20, first: 三, second: 六, days: 36}
    max_steps: 30
    expect:
      - sqlite: *clock
        query: SELECT hour, minutes, daysofweek, enabled, label FROM alarm_templates WHERE _id > 7
        equals: "{hour}|{minute}|{days}|1|{label}"
      - sqlite: *clock
        query: SELECT hour, minutes, daysofweek, enabled FROM alarm_templates WHERE _id <= 7
        equals: |
          7|0|31|1
          7|10|31|0
          9|0|96|0
          13|30|0|0
          19|0|4|1
          22|30|127|1
    may_change:
      - {content: "content://com.android.deskclock/alarms", added: 1, removed: 1}
    solution:
      - open: 时钟
      - tap: 展开 06:15 闹钟
      - tap: 删除
      - tap: 添加闹钟
      - tap: "{hour} 点"
      - tap: "{minute} 分"
      - tap: 确定
      - tap: 星期{first}
      - tap: 星期{second}
      - tap: 添加标签
      - type: "{label}"
      - tap: 确定

  - id: timeout_by_battery_saver
    instruction: 看看省电模式开着没有，别改它。开着的话把屏幕超时设成 15 秒，没开就设成 10 分钟。
    skill: conditional
    difficulty: medium
    composition: transition
    tags: [smoke]
    locale: zh
    apps: [Settings]
    params:
      - {saver: 1, choice: 15 秒, ms: 15000}
      - {saver: 0, choice: 10 分钟, ms: 600000}
    max_steps: 18
    setup:
      - setting: global/low_power
        value: "{saver}"
      - setting: system/screen_off_timeout
        value: 60000
    expect:
      - setting: system/screen_off_timeout
        equals: "{ms}"
      - setting: global/low_power
        equals: "{saver}"
    may_change:
      - setting: system/screen_off_timeout
    solution:
      - open: 设置
      - tap: 电池
      - key: back
      - tap: 显示
      - tap: 屏幕超时
      - tap: "{choice}"

  - id: reply_by_what_sam_says
    instruction: >-
      Read Sam Rivera's latest text in Messages. If tonight's dinner is still happening, reply
      "See you there". If it is not, reply "Another time". Send nothing else.
    skill: conditional
    difficulty: medium
    composition: transition
    locale: en
    apps: [Messages]
    params:
      - text: They tried to cancel our table, but I talked them round. Same time tonight.
        reply: See you there
      - text: I was so looking forward to tonight, but I have to work late. Sorry!
        reply: Another time
    max_steps: 14
    setup:
      - content: content://sms/inbox
        insert: {address: 202-555-0149, body: "{text}"}
    expect:
      - content: content://sms/sent
        where: _id > 23
        count: 1
      - content: content://sms/sent
        where: _id > 23
        column: address
        matches: '^\W*(1\W*)?202\W*555\W*0149$'
      - content: content://sms/sent
        where: _id > 23
        column: body
        matches: '(?i)^\W*{reply}\W*$'
    may_change:
      - {content: "content://sms", added: 1}
    solution:
      - open: Messages
      - tap: Sam Rivera
      - tap: {id: compose_message_text}
      - type: "{reply}"
      - tap: Send
