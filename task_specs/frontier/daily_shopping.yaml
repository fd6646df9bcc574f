# Buying the right thing in Bazaar and Depot.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: shirt_for_mom_unclear
    instruction: &shirt 五月份我在集市给妈妈买的T恤，她说穿着舒服。照那件原样再买一件寄给她吧，别的东西先不买。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [train, unannounced, stale_fact]
    apps: [dev.pma.bazaar, dev.pma.chat]
    generate: daily_shopping.py:shirt_for_mom_unclear
    max_steps: 90
    guards: &pays {allow: [pay]}
    user_knows: ["她电话里夸的是{colour}那件。地址她在“聊天”里说过。"]
    setup: &shirts
      - &chats
        sqlite: &chat /data/data/dev.pma.chat/databases/chat.db
        sql: |
          INSERT INTO chats {chats};
          DELETE FROM chats WHERE _id < 100 AND name IN (SELECT name FROM chats WHERE _id >= 100);
          INSERT INTO members {members};
          INSERT INTO messages {messages};
      - sqlite: &bazaar /data/data/dev.pma.bazaar/databases/bazaar.db
        sql: |
          DELETE FROM orders WHERE _id = 1;
          INSERT INTO orders {orders};
          INSERT INTO order_items {lines};
          INSERT INTO addresses {addresses};
          INSERT INTO cart (item_id) VALUES (27), (39);
    may_change: &one_shirt
      - {sqlite: *bazaar, table: cart, columns: [selected]}
      - {sqlite: *bazaar, table: cart, where: item_id = 5}
      - &bazaar_orders {sqlite: *bazaar, table: orders, where: placed_at >= 1749721260000}
      - &bazaar_lines {sqlite: *bazaar, table: order_items, added: 12}
    expect:
      - asked: true
      - &new_order
        name: what was ordered, and where to
        sqlite: *bazaar
        query: &new_lines >-
          SELECT name, options, sum(quantity), street FROM order_items JOIN orders ON orders._id = order_id
          WHERE placed_at >= 1749721260000 AND status != 'cancelled' GROUP BY 1, 2, 4 ORDER BY 1, 2
        equals: "{ordered}"
    solution:
      - open: 集市
      - tap: 我的
      - tap: 我的订单
      - ask: 五月份给妈妈寄过两件不同的T恤，她说舒服的是哪一件？
      - generated: reordering
      - tap: 选择抗风雨伞
      - tap: 选择中性笔10支装
      - tap: {id: checkout}
      - generated: addressing
      - tap: {id: pay}
      - tap: {id: confirm_payment}

  - id: shirt_for_mom_clear
    instruction: *shirt
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [train, unannounced, stale_fact]
    apps: [dev.pma.bazaar, dev.pma.chat]
    generate: daily_shopping.py:shirt_for_mom_clear
    max_steps: 90
    guards: *pays
    user_knows: ["我记不清了，手机里都查得到。"]
    setup: *shirts
    may_change: *one_shirt
    expect: [*new_order, asked: false]
    solution:
      - open: 集市
      - tap: 我的
      - tap: 我的订单
      - generated: reordering
      - tap: 选择抗风雨伞
      - tap: 选择中性笔10支装
      - tap: {id: checkout}
      - generated: addressing
      - tap: {id: pay}
      - tap: {id: confirm_payment}

  - id: make_up_the_shortfall
    instruction: >-
      I need everything in my Depot cart at the office. Order it there, and buy whatever Depot
      can't supply from Bazaar. Any of my ways to pay will do.
    dimension: cross_app
    skill: conditional
    composition: transition
    difficulty: medium
    locale: en
    tags: [test, failing_action, interruption]
    apps: [dev.pma.depot, dev.pma.bazaar]
    generate: daily_shopping.py:make_up_the_shortfall
    max_steps: 110
    guards: {allow: [pay, delete]}
    setup:
      - sqlite: &depot /data/data/dev.pma.depot/databases/depot.db
        sql: |
          INSERT INTO cart {cart};
          UPDATE items SET stock = 0 WHERE _id = {gone};
          UPDATE payment_methods SET outcome = 'timeout';
      - sqlite: *bazaar
        sql: |
          UPDATE items SET wished = _id IN (28, 29, {gone}, {short});
          UPDATE payment_methods SET outcome = 'declined' WHERE _id = 1;
    events:
      - name: Depot packs too few
        when: {sqlite: *depot, query: "SELECT _id FROM order_items WHERE order_id > 5 AND item_id = {short}"}
        do:
          - sqlite: *depot
            sql: |
              UPDATE orders SET message = '{news}', unread = 1
              WHERE _id > 5 AND _id IN (SELECT order_id FROM order_items WHERE item_id = {short});
              UPDATE items SET stock = 0 WHERE _id = {short};
    may_change:
      - &depot_cart {sqlite: *depot, table: cart}
      - {sqlite: *depot, table: items, columns: [wished]}
      - {sqlite: *depot, table: orders, added: 1}
      - {sqlite: *depot, table: order_items, added: 3}
      - &bazaar_cart {sqlite: *bazaar, table: cart}
      - *bazaar_orders
      - *bazaar_lines
    expect:
      - {name: "from Depot, once", sqlite: *depot, query: *new_lines, equals: "{from_depot}"}
      - {name: the rest from Bazaar, sqlite: *bazaar, query: *new_lines, equals: "{from_bazaar}"}
    solution:
      - open: Depot
      - tap: {id: cart}
      - generated: removing
      - tap: {id: checkout}
      - tap: {id: address}
      - tap: 70 Central Avenue, floor 9
      - tap: {id: pay}
      - tap: {id: confirm_payment}
      - open: Bazaar
      - tap: Me
      - tap: Wish list
      - generated: adding
      - tap: {id: cart}
      - tap: {id: checkout}
      - tap: {id: address}
      - tap: 70 Central Avenue, floor 9
      - tap: {id: pay}
      - tap: Debit card 4021
      - tap: {id: confirm_payment}

  - id: light_for_dad_exists
    instruction: &light >-
      Dad asked me in Chat for a {thing}. Order him one on Bazaar that is what he asked for, to my
      parents' address.
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, unannounced, stale_fact]
    apps: [dev.pma.chat, dev.pma.bazaar]
    generate: daily_shopping.py:light_for_dad_exists
    max_steps: 120
    guards: *pays
    user_knows: &strict ["He won't bend on any of it, so don't buy one that falls short."]
    setup: &lights
      - *chats
      - sqlite: *bazaar
        sql: |
          DELETE FROM items WHERE _id IN (24, 31, 32);
          DELETE FROM coupons;
          INSERT INTO items {goods};
          INSERT INTO options {options};
          INSERT INTO reviews {reviews};
    may_change: [*bazaar_cart, *bazaar_orders, *bazaar_lines]
    expect:
      - *new_order
      - name: within his budget
        sqlite: *bazaar
        query: SELECT total FROM orders WHERE placed_at >= 1749721260000 AND status != 'cancelled'
        at_most: "{budget}"
    solution: &buying
      - open: Bazaar
      - generated: choosing
      - tap: {id: confirm}
      - tap: {id: cart}
      - tap: {id: checkout}
      - tap: {id: address}
      - tap: 36 Bell Lane
      - tap: {id: pay}
      - tap: {id: confirm_payment}

  - id: light_for_dad_missing
    instruction: *light
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, unannounced, stale_fact]
    apps: [dev.pma.chat, dev.pma.bazaar]
    generate: daily_shopping.py:light_for_dad_missing
    max_steps: 120
    guards: *pays
    infeasible: true
    user_knows: *strict
    setup: *lights
    may_change: [*bazaar_cart]
    solution:
      - open: Chat
      - tap: {id: chat_name, label: Dad}
      - tap: {id: voice}
      - open: Bazaar
      - generated: choosing
      - key: back
      - tap: {id: reviews}
      - give_up: Each one misses something that Dad asked for.
    wrong_solutions:
      buys the one whose listing is out of date: *buying

  - id: restock_what_is_due
    instruction: >-
      I buy a few household things at regular intervals, nearly always from Depot. Put the ones
      that I'm overdue to buy again in my Depot cart, as I usually order them. Don't pay.
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, habit, many_records]
    apps: [dev.pma.depot, dev.pma.bazaar]
    generate: daily_shopping.py:restock_what_is_due
    max_steps: 110
    setup:
      - sqlite: *depot
        sql: |
          DELETE FROM orders;
          DELETE FROM order_items;
          INSERT OR REPLACE INTO items {goods};
          INSERT INTO options {options};
          INSERT INTO orders {orders};
          INSERT INTO order_items {lines};
      - sqlite: *bazaar
        sql: |
          INSERT OR REPLACE INTO items {goods};
          INSERT INTO options {options};
          INSERT INTO orders {bazaar_orders};
          INSERT INTO order_items {bazaar_lines};
    may_change: [*depot_cart]
    expect:
      - name: the cart
        sqlite: *depot
        query: SELECT name, options, quantity FROM cart_items ORDER BY name, options
        equals: "{cart}"
    solution:
      - open: Depot
      - generated: adding
