# Long group chats, with photos and voice messages.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: settle_the_trip
    instruction: “聊天”里“{group}”的账该结了。扣掉我垫的和已经转给大家的，我一共还要再掏多少钱？告诉我就行。
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, many_records, stale_fact]
    apps: [dev.pma.chat]
    generate: daily_chats.py:settle_the_trip
    max_steps: 70
    setup:
      - &chats
        sqlite: &chat /data/data/dev.pma.chat/databases/chat.db
        sql: |
          INSERT INTO chats {chats};
          DELETE FROM chats WHERE _id < 100 AND name IN (SELECT name FROM chats WHERE _id >= 100);
          INSERT INTO members {members};
          INSERT INTO messages {messages};
    may_change: []
    expect:
      - answer: {number: "{owed}", unit: 元}
    solution:
      - open: 聊天
      - tap: "{group}"
      - {scroll: down, to_end: true, about: 9}
      - answer: "{owed}元"

  - id: count_the_free_hours
    instruction: >-
      I need an hour next week with all four of the others in the "{group}" chat, starting on the
      hour, between 8:00 and 18:00. As things stand, how many such slots suit all four?
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: easy
    locale: en
    tags: [train, visual_fact, stale_fact]
    apps: [dev.pma.chat]
    generate: daily_chats.py:count_the_free_hours
    max_steps: 60
    setup: [*chats]
    may_change: []
    expect:
      - answer: {number: "{count}"}
    solution:
      - open: Chat
      - tap: "{group}"
      - tap: {id: photo, index: -1}
      - key: back
      - {scroll: down, to_end: true, about: 4}
      - answer: "{count}"

  - id: pick_the_seats
    instruction: >-
      “聊天”的“{group}”里等着我挑座位，你按大家的要求替我挑。只发那几个座位里号最小的一个，格式像 B12，别的话不要发。要是没买成就再挑，直到买好为止。
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, interruption, visual_fact]
    apps: [dev.pma.chat]
    generate: daily_chats.py:pick_the_seats
    max_steps: 50
    setup: [*chats]
    events:
      - name: 座位被抢了
        when: {sqlite: *chat, query: &first SELECT body FROM messages WHERE chat_id = 100 AND outgoing ORDER BY _id LIMIT 1 OFFSET 1}
        do: [{sqlite: *chat, sql: "INSERT INTO messages {news}"}]
      - name: 买好了
        follows: 座位被抢了
        when: {sqlite: *chat, query: &second SELECT body FROM messages WHERE chat_id = 100 AND outgoing ORDER BY _id LIMIT 1 OFFSET 2}
        do: [{sqlite: *chat, sql: "INSERT INTO messages (chat_id, sender, body) VALUES (100, '{buyer}', '买好了。')"}]
    may_change:
      - {sqlite: *chat, table: messages, where: chat_id = 100 AND outgoing, added: 2}
    expect:
      - {name: 第一次挑的, sqlite: *chat, query: *first, code: "{first}"}
      - {name: 第二次挑的, sqlite: *chat, query: *second, code: "{second}"}
    solution:
      - open: 聊天
      - tap: "{group}"
      - tap: {id: photo}
      - key: back
      - tap: {id: input}
      - type: "{first}"
      - tap: 发送
      - type: "{second}"
      - tap: 发送

  - id: copy_the_sound_settings
    instruction: 这台手机过几天要给妈妈用。她在“聊天”里发过想要的声音设置，帮我把这台调成她要的样子，音量一格都别差。
    dimension: cross_app
    skill: widget_state
    composition: transition
    difficulty: medium
    locale: zh
    tags: [train, precise_work, visual_fact]
    apps: [dev.pma.chat, com.android.settings]
    generate: daily_chats.py:copy_the_sound_settings
    max_steps: 55
    setup:
      - *chats
      - generated: before
    may_change:
      - setting: system/volume_music
      - setting: system/volume_ring
      - setting: system/vibrate_when_ringing
      - setting: system/dtmf_tone
      - setting: system/lockscreen_sounds_enabled
      - setting: system/sound_effects_enabled
      - setting: system/haptic_feedback_enabled
    expect:
      - {setting: system/volume_music, equals: "{volume_music}"}
      - {setting: system/volume_ring, equals: "{volume_ring}"}
      - {setting: system/vibrate_when_ringing, equals: "{vibrate_when_ringing}"}
      - {setting: system/dtmf_tone, equals: "{dtmf_tone}"}
      - {setting: system/lockscreen_sounds_enabled, equals: "{lockscreen_sounds_enabled}"}
      - {setting: system/sound_effects_enabled, equals: "{sound_effects_enabled}"}
      - {setting: system/haptic_feedback_enabled, equals: "{haptic_feedback_enabled}"}
    solution:
      - open: 聊天
      - tap: {id: chat_name, label: 妈妈}
      - tap: {id: voice}
      - tap: {id: photo, index: -1}
      - open: 设置
      - tap: 声音和振动
      - generated: adjusting
