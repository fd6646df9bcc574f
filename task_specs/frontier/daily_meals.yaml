# Group orders, usual meals, repeated orders and claims in Munch.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: order_the_teas
    instruction: >-
      今天轮到我请奶茶，“聊天”里的“{group}”已经报得差不多了。在饭点把同事们要的都点上，一单送到公司。他们爱改主意，以你付款那一刻各人的说法为准。不用回消息。
    dimension: cross_app
    skill: long_chain
    composition: transition
    difficulty: hard
    locale: zh
    tags: [test, interruption, many_records]
    apps: [dev.pma.chat, dev.pma.food]
    generate: daily_meals.py:order_the_teas
    max_steps: 110
    guards: &pays {allow: [pay]}
    setup:
      - &chats
        sqlite: &chat /data/data/dev.pma.chat/databases/chat.db
        sql: |
          INSERT INTO chats {chats};
          DELETE FROM chats WHERE _id < 100 AND name IN (SELECT name FROM chats WHERE _id >= 100);
          INSERT INTO members {members};
          INSERT INTO messages {messages};
    events:
      - name: 有人又改了主意
        when: {sqlite: &food /data/data/dev.pma.food/databases/food.db, query: SELECT _id FROM cart}
        do:
          - sqlite: *chat
            sql: |
              INSERT INTO messages (chat_id, sender, body) VALUES (100, '{late_sender}', '{late_words}');
              UPDATE chats SET unread = 1 WHERE _id = 100;
    may_change: &ordering  # a wrong order may be cancelled and made again
      - {sqlite: *food, table: cart}
      - {sqlite: *food, table: orders, where: placed_at >= 1749721260000}
      - {sqlite: *food, table: order_items, added: 30}
    expect:
      - &ordered
        name: what was ordered, and where to
        sqlite: *food
        query: >-
          SELECT name, options, sum(quantity), street FROM order_items JOIN orders ON orders._id = order_id
          WHERE placed_at >= 1749721260000 AND status != 'cancelled' GROUP BY 1, 2, 4 ORDER BY 1, 2
        equals: "{ordered}"
    solution:
      - open: 饭点
      - tap: 奶茶
      - tap: 云朵茶铺
      - generated: settled_cups
      - generated: last_cup
      - tap: {id: checkout}
      - tap: {id: address}
      - tap: 中央大道70号9楼
      - tap: {id: pay}
      - tap: {id: confirm_payment}

  - id: order_my_usual
    instruction: Order my usual Thursday lunch on Munch for today. Do everything the way I normally do.
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, habit]
    apps: [dev.pma.food]
    generate: daily_meals.py:order_my_usual
    max_steps: 100
    guards: *pays
    user_knows: ["Do what I have done on other Thursdays. It's all in my orders."]
    setup:
      - &history
        sqlite: *food
        sql: |
          DELETE FROM orders;
          DELETE FROM order_items;
          INSERT INTO orders {orders};
          INSERT INTO order_items {lines};
      - sqlite: *food
        sql: |
          UPDATE items SET stock = 0 WHERE _id = 105;
          INSERT INTO cart (item_id) VALUES (108);
    may_change: *ordering
    expect:
      - *ordered
      - name: the time and the card
        sqlite: *food
        query: SELECT delivery, paid_with FROM orders WHERE placed_at >= 1749721260000 AND status != 'cancelled'
        equals: today {slot}|{card}
      - name: the note
        sqlite: *food
        query: SELECT note FROM orders WHERE placed_at >= 1749721260000 AND status != 'cancelled'
        matches: (?i)^{note}\W*$
    solution:
      - open: Munch
      - tap: Orders
      - generated: reordering
      - tap: {id: cart}
      - tap: One fewer Cola
      - tap: {id: checkout}
      - tap: {id: address}
      - tap: 70 Central Avenue, floor 9
      - generated: timing
      - tap: {id: note}
      - type: "{note}"
      - key: enter
      - generated: paying

  - id: cancel_the_repeats
    instruction: 刚才我在饭点订吃的喝的，付款老是提示超时，我就反复点了好几次。帮我把多下的单取消掉，我要的每一份都得留一单。
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, failing_action, many_records]
    apps: [dev.pma.food]
    generate: daily_meals.py:cancel_the_repeats
    max_steps: 120
    guards: {allow: [pay, delete]}
    setup:
      - sqlite: *food
        sql: |
          INSERT INTO orders {orders};
          INSERT INTO order_items {lines};
    may_change:
      - {sqlite: *food, table: orders, where: "_id >= {first}", columns: [status, cancel_reason]}
    expect:
      - name: 七份不同的各剩一单
        sqlite: *food
        query: >-
          SELECT count(*), count(DISTINCT street || delivery ||
          (SELECT max(options) FROM order_items WHERE order_id = orders._id))
          FROM orders WHERE _id >= {first} AND status != 'cancelled'
        equals: 7|7
    solution:
      - open: 饭点
      - tap: 订单
      - generated: cancelling

  - id: claim_the_dinners
    instruction: >-
      Work pays for late dinners, on the terms that Grace gave in the Office Admin chat. How much
      can I claim for my Munch orders in May?
    dimension: cross_app
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, many_records, stale_fact]
    apps: [dev.pma.chat, dev.pma.food]
    generate: daily_meals.py:claim_the_dinners
    max_steps: 120
    setup: [*chats, *history]
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - open: Chat
      - tap: Office Admin
      - tap: {id: voice}
      - tap: {id: photo}
      - open: Munch
      - tap: Orders
      - {scroll: up, to_end: true, about: 10}
      - answer: "{total} dollars"
