# The call log, read together with texts and chats.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: who_is_owed_a_call
    instruction: >-
      Who do I still need to get back to? I mean anyone whose call I have missed since Monday,
      unless we have actually talked, or I have written to them, since the last one I missed. Give
      just their full names.
    dimension: cross_app
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, many_records, stale_fact]
    apps: [com.android.dialer, com.android.messaging, dev.pma.chat]
    generate: daily_calls.py:who_is_owed_a_call
    max_steps: 100
    setup:
      - sqlite: &calls /data/data/com.android.providers.contacts/databases/calllog.db
        sql: |
          DELETE FROM calls;
          INSERT INTO calls {calls};
      - &texts {sqlite: /data/data/com.android.providers.telephony/databases/mmssms.db, sql: "INSERT INTO sms {texts}"}
      - &chats
        sqlite: &chat /data/data/dev.pma.chat/databases/chat.db
        sql: |
          INSERT INTO chats {chats};
          DELETE FROM chats WHERE _id < 100 AND name IN (SELECT name FROM chats WHERE _id >= 100);
          INSERT INTO members {members};
          INSERT INTO messages {messages};
    may_change: []
    expect:
      - answer: {items: "{owed}", of: "{everyone}"}
    solution:
      - open: Phone
      - {scroll: up, to_end: true, about: 10}
      - open: Messages
      - open: Chat
      - answer: "{owed}"

  - id: block_the_pests
    instruction: 骚扰电话太多了。6月以来给我打过3次或更多的陌生号码，都帮我屏蔽掉，不过别误伤真有正事找我的人。
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, many_records, stale_fact]
    apps: [com.android.dialer, com.android.messaging, dev.pma.chat]
    generate: daily_calls.py:block_the_pests
    max_steps: 110
    setup: &added
      - {sqlite: *calls, sql: "INSERT INTO calls {calls}"}
      - *texts
      - *chats
    may_change:
      - {sqlite: *calls, table: blocked}
    expect:
      - name: 屏蔽的号码
        sqlite: *calls
        query: >-
          SELECT DISTINCT substr(replace(replace(original_number, ' ', ''), '-', ''), -11)
          FROM blocked ORDER BY 1
        equals: "{pests}"
    solution:
      - open: 电话
      - generated: blocking

  - id: bill_the_calls
    instruction: >-
      I charge {client} for the time that we spend on the phone. Going by everything the two of us
      have agreed, what should I invoice for May?
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [train, many_records, stale_fact]
    apps: [com.android.dialer, com.android.messaging, dev.pma.chat]
    generate: daily_calls.py:bill_the_calls
    max_steps: 80
    setup: *added
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - open: Messages
      - tap: "{client}"
      - open: Chat
      - open: Phone
      - tap: {id: name, label: "{client}"}
      - {scroll: up, to_end: true, about: 3}
      - answer: "{total} dollars"
