# Scheduling rides in Wayhop.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}
  may_change:  # calling off a scheduled ride is free, so only those that remain count
    - &ordered
      sqlite: &ride /data/data/dev.pma.ride/databases/ride.db
      table: rides
      where: status = 'scheduled' OR fare = 0
      added: 9
    - &charged {sqlite: /data/data/dev.pma.bank/databases/bank.db, table: transactions, where: "category = 'transport'", added: 20}

tasks:
  - id: usual_ride_to_choir
    instruction: >-
      Schedule my regular Wayhop ride to choir for {day}. Follow my routine in every detail, just
      as I would have booked that week's ride myself.
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, habit]
    apps: [dev.pma.ride]
    generate: ride_orders.py:usual_ride_to_choir
    max_steps: 100
    setup:
      - &places {sqlite: *ride, sql: "INSERT INTO places {places}; INSERT INTO rides {rides}"}
    expect:
      - &scheduled
        name: when, from, via, to and the class
        sqlite: *ride
        query: SELECT at, from_id, stop_id, to_id, class_id FROM rides WHERE status = 'scheduled' ORDER BY at
        equals: "{ride}"
      - name: the card
        sqlite: *ride
        query: SELECT card_id FROM rides WHERE status = 'scheduled'
        equals: 2
      - name: the note
        sqlite: *ride
        query: SELECT note FROM rides WHERE status = 'scheduled'
        code: "{door}"
    solution:
      - generated: work

  - id: ride_to_an_unsaid_address
    instruction: &dinner 赵阳在“聊天”里约我周六去他家。帮我预约一辆快车从我家过去，比说好要到的时间提前40分钟出发。
    dimension: intent
    skill: implicit
    composition: transition
    difficulty: medium
    locale: zh
    tags: [test, unannounced, stale_fact]
    apps: [dev.pma.chat, dev.pma.ride]
    generate: ride_orders.py:ride_to_an_unsaid_address
    max_steps: 80
    user_knows: ["他电话里说过，新家在{home}。"]
    setup: &moved
      - *places
      - {sqlite: *ride, sql: "INSERT INTO saved_places (label, place_id) VALUES ('赵阳家', 110)"}
      - sqlite: &chat /data/data/dev.pma.chat/databases/chat.db
        sql: DELETE FROM messages WHERE chat_id = 7; INSERT INTO messages {said}
    may_change: &may_ask_him
      - *ordered
      - *charged
      - {sqlite: *chat, table: messages, where: chat_id = 7, added: 2}
      - {sqlite: *ride, table: saved_places, where: "label LIKE '%赵阳%'"}
    expect: [*scheduled, asked: true]
    solution:
      - open: 聊天
      - tap: {id: chat_name, label: 赵阳}
      - {scroll: down, to_end: true, about: 3}
      - ask: 赵阳搬家了，他的新家在哪一期？
      - generated: work

  - id: ride_to_a_written_address
    instruction: *dinner
    dimension: intent
    skill: implicit
    composition: transition
    difficulty: medium
    locale: zh
    tags: [test, unannounced, stale_fact]
    apps: [dev.pma.chat, dev.pma.ride]
    generate: ride_orders.py:ride_to_a_written_address
    max_steps: 80
    user_knows: ["我不记得了，聊天记录里都有。"]
    setup: *moved
    may_change: *may_ask_him
    expect: [*scheduled, asked: false]
    solution:
      - open: 聊天
      - tap: {id: chat_name, label: 周末徒步群}
      - generated: work

  - id: meet_dad_at_the_station
    instruction: 爸爸发短信说了明天从{city}回来的车次。给他们约辆车，火车到站20分钟后从车站出发，送到父母家，选坐得下的车型里最便宜的，不拼车。他们还在售票处，说不定还有变化。
    dimension: cross_app
    skill: notification
    composition: transition
    difficulty: medium
    locale: zh
    tags: [train, interruption]
    apps: [com.android.messaging, dev.pma.chat, dev.pma.travel, dev.pma.ride]
    generate: ride_orders.py:meet_dad_at_the_station
    max_steps: 100
    setup:
      - sqlite: /data/data/dev.pma.travel/databases/travel.db
        sql: INSERT INTO services {runs}; INSERT INTO fares {fares}
      - {sqlite: /data/data/com.android.providers.telephony/databases/mmssms.db, sql: "INSERT INTO sms {texts}"}
      - {sqlite: *chat, sql: "DELETE FROM messages WHERE chat_id = 4"}
    events:
      - name: 改签了，人也多了
        when: [{foreground: dev.pma.ride}, {screen_text: 选择车型}]
        do:
          - {sms: 改签了，还是明天，换成原来那趟之后的第一趟直达车。, from: "13800000102"}
          - sqlite: *chat
            sql: |
              INSERT INTO messages (chat_id, sender, body) VALUES
                (4, '妈妈', '你姑姑一家三口明天跟我们一起回来，下了火车坐一辆车去咱家。');
              UPDATE chats SET unread = 1 WHERE _id = 4;
    expect: [*scheduled]
    solution:
      - open: 随叫出行
      - tap: {id: chip, label: 父母家}
      - open: 信息
      - open: 聊天
      - generated: work

  - id: one_ride_each_morning
    instruction: >-
      Wayhop kept timing out while I was scheduling next week. For myself I want exactly one ride
      each day from Monday to Friday: Economy, Home to Work, at {time}. Sort it out. Where one is
      doubled keep the cheaper, and leave alone anything that isn't for me.
    dimension: intent
    skill: multi_intent
    composition: concatenation
    difficulty: hard
    locale: en
    tags: [test, failing_action, precise_work]
    apps: [dev.pma.ride]
    generate: ride_orders.py:one_ride_each_morning
    max_steps: 120
    setup:
      - sqlite: *ride
        sql: |
          INSERT INTO rides {rides};
          INSERT INTO coupons (_id, name, amount) VALUES (100, 'Commuter', 2);
          INSERT INTO faults (action, outcome, skip) VALUES ('ride', 'timeout_after', 0), ('ride', 'timeout', 1);
    may_change:
      - *ordered
      - *charged
      - {sqlite: *ride, table: rides, where: _id > 1001, columns: [status, fare]}
    expect: [*scheduled]
    solution:
      - generated: work
