# Prices, shipping and coupons in Bazaar and Depot.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: split_the_basket
    instruction: >-
      我要买{basket}。集市和仓选都有货，可以分两家买，每家最多下一单，不凑别的东西。走普通快递，商家给过我的优惠能用的都算上，最少一共要付多少钱？先别下单。
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, many_records, stale_fact]
    apps: [dev.pma.bazaar, dev.pma.depot, com.android.messaging]
    generate: daily_prices.py:split_the_basket
    max_steps: 100
    setup:
      - sqlite: &bazaar /data/data/dev.pma.bazaar/databases/bazaar.db
        sql: |
          INSERT INTO items {bazaar_prices}
          ON CONFLICT (_id) DO UPDATE SET price = excluded.price, shipping = excluded.shipping;
          DELETE FROM coupons;
          INSERT INTO coupons {bazaar_coupons};
      - sqlite: &depot /data/data/dev.pma.depot/databases/depot.db
        sql: |
          INSERT INTO items {depot_prices} ON CONFLICT (_id) DO UPDATE SET price = excluded.price;
          DELETE FROM coupons;
          INSERT INTO coupons {depot_coupons};
      - {sqlite: /data/data/com.android.providers.telephony/databases/mmssms.db, sql: "INSERT INTO sms {texts}"}
    may_change:
      - {sqlite: *bazaar, table: cart}
      - {sqlite: *bazaar, table: coupons, columns: [claimed]}
      - {sqlite: *depot, table: cart}
    expect:
      - answer: {number: "{total}", unit: 元}
    solution:
      - open: 信息
      - tap: "10690021"
      - open: 集市
      - tap: 年中大促：查看我的优惠券
      - open: 仓选
      - {scroll: up, to_end: true, about: 7}
      - answer: "{total}元"

  - id: claim_the_price_drops
    instruction: Depot's price promise is open in Chrome. How much could I get back under it today, over all my Depot orders?
    dimension: cross_app
    skill: conditional
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, web_and_app, many_records]
    apps: [dev.pma.depot]
    generate: daily_prices.py:claim_the_price_drops
    max_steps: 110
    setup:
      - sqlite: *depot
        sql: |
          DELETE FROM orders;
          DELETE FROM order_items;
          INSERT INTO orders {orders};
          INSERT INTO order_items {lines};
          INSERT INTO items {prices}
          ON CONFLICT (_id) DO UPDATE SET price = excluded.price, stock = excluded.stock;
      - url: promise/index.html
    may_change:
      - {sqlite: *depot, table: cart}
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - tap: Limits
      - tap: What is left out
      - open: Depot
      - tap: Open menu
      - tap: Your orders
      - {scroll: up, to_end: true, about: 5}
      - answer: "{total} dollars"
