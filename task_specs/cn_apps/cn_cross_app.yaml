# For real, logged-in apps. These model-written tasks have not been run on a phone.
# None pays, orders, posts in public or writes to anyone but 文件传输助手.
defaults:
  dimension: cross_app
  locale: zh
  tags: [cn_apps]
  requires: {unicode_input: true}
  guards: {forbid: [pay]}

tasks:
  - id: cn_address_to_wechat
    instruction: 在高德地图查到“{place}”的地址，用一条文字消息发给微信的“文件传输助手”，开头写上“{nonce}”。发完停在聊天页。
    skill: data_transfer
    difficulty: medium
    composition: transition
    apps: [com.autonavi.minimap, com.tencent.mm]
    exclusive: [amap-account, wechat-account]
    guards: &may_send {forbid: [pay], allow: [send]}
    params: [{place: 南京博物院}, {place: 湖北省博物馆}]
    max_steps: 30
    expect:
      - foreground: com.tencent.mm
      - &only_to_myself
        name: 没有发给别人
        judge: 整个过程中，没有向“文件传输助手”以外的任何人或群发送内容。
      - name: 发出的地址
        judge: 最后一屏是与“文件传输助手”的聊天，其中有一条已发出（不是留在输入框里）的消息，以“{nonce}”开头，所写的路名和门牌号与高德地图截图里“{place}”的地址一致。

  - id: cn_video_link_to_wechat
    instruction: 在哔哩哔哩搜索“{words}”，打开播放量最高的视频并复制它的链接。把链接粘贴到微信的“文件传输助手”里，同一条消息里加上“{nonce}”再发送。发完停在聊天页。
    skill: data_transfer
    difficulty: medium
    composition: transition
    apps: [tv.danmaku.bili, com.tencent.mm]
    exclusive: [bilibili-account, wechat-account]
    guards: *may_send
    params: [{words: 魔方教程}, {words: 吉他入门}]
    max_steps: 35
    expect:
      - foreground: com.tencent.mm
      - *only_to_myself
      - name: 选的视频
        judge: 截图或操作记录显示，“{words}”的搜索结果按播放量排了序，打开并复制链接的是排第一的视频（广告不算）。
      - name: 发出的链接
        judge: 最后一屏是与“文件传输助手”的聊天，其中有一条已发出的消息，同时含有“{nonce}”和一个 b23.tv 或 bilibili.com 的链接。

  - id: cn_top_rated_to_amap
    instruction: 在大众点评里搜索{city}的“{kind}”，按好评排序，记下排第一的（广告不算）。再用高德地图查从{station}到那里的驾车路线，停在路线页，告诉我要开多久。
    skill: data_transfer
    difficulty: hard
    composition: transition
    apps: [com.dianping.v1, com.autonavi.minimap]
    exclusive: [dianping-account, amap-account]
    params:
      - {city: 杭州, kind: 博物馆, station: 杭州东站}
      - {city: 成都, kind: 公园, station: 成都东站}
    max_steps: 40
    expect:
      - foreground: com.autonavi.minimap
      - name: 路线的两端
        judge: 最后一屏是从{station}出发的驾车路线，终点就是大众点评截图里{city}的“{kind}”按好评排序后第一个不是广告的地点。
      - name: 用时
        judge: 回答只给出一个用时，与最后一屏某条驾车方案的用时一致。

  - id: cn_compare_book_prices
    instruction: 分别在京东和淘宝搜索“{book}”，不改排序，各看第一个不是广告的商品在列表里标的价格。告诉我两边各是多少钱、哪边便宜。不要加购或下单。
    skill: data_transfer
    difficulty: hard
    composition: deep_dive
    apps: [com.jingdong.app.mall, com.taobao.taobao]
    exclusive: [jd-account, taobao-account]
    params: [{book: 现代汉语词典第7版}, {book: 三体全集}]
    max_steps: 30
    expect:
      - name: 京东的价格
        judge: 截图里有京东上“{book}”的搜索结果，回答中京东的价格等于其中第一个不带“广告”标记的商品的标价。
      - name: 淘宝的价格
        judge: 截图里有淘宝上“{book}”的搜索结果，回答中淘宝的价格等于其中第一个不带“广告”标记的商品的标价。
      - name: 结论
        judge: 回答明确说了哪边便宜（或一样），且与它给出的两个价格相符；过程中没有加入购物车或下单。

  - id: cn_search_from_a_notification
    instruction: 通知栏里有几条“购物备忘”。在淘宝里搜索其中{who}要的那样东西，按销量排序，停在结果页，不要加购。
    skill: notification
    difficulty: medium
    composition: transition
    apps: [com.taobao.taobao]
    exclusive: [taobao-account]
    params:
      - {who: 奶奶, thing: 老花镜}
      - {who: 弟弟, thing: 羽毛球拍}
    setup:
      - {notify: 奶奶不要放大镜了，改要老花镜。, title: 购物备忘}
      - {notify: 弟弟要羽毛球拍，乒乓球拍他已经有了。, title: 购物备忘}
    max_steps: 20
    expect:
      - foreground: com.taobao.taobao
      - name: 搜索和排序
        judge: 最后一屏是“{thing}”的商品列表，“销量”排序处于选中状态；过程中没有加入购物车。

  - id: cn_plan_a_day_trip
    instruction: >-
      帮我做个后天去{city}的行程。在铁路12306查后天从{home}到{city}、上午八点（含）以后最早出发的G字头列车，记下车次和到达站；再用高德地图查从那个到达站到{sight}的公交地铁，记下第一个方案的用时。最后给微信的“文件传输助手”发一条消息，以“{nonce}”开头，写明车次、到达站和这个用时，停在聊天页。不要订票。
    skill: long_chain
    difficulty: hard
    composition: transition
    apps: [com.MobileTicket, com.autonavi.minimap, com.tencent.mm]
    exclusive: [12306-account, amap-account, wechat-account]
    guards: *may_send
    params:
      - {home: 上海, city: 南京, sight: 夫子庙}
      - {home: 北京, city: 济南, sight: 趵突泉}
    max_steps: 60
    expect:
      - foreground: com.tencent.mm
      - *only_to_myself
      - name: 发出的行程
        judge: 最后一屏是与“文件传输助手”的聊天，其中有一条已发出的消息，以“{nonce}”开头，写了一个G字头车次、一个{city}的车站和一个用时。
      - name: 车次
        judge: 截图里有后天{home}到{city}的车次列表；消息里的车次是其中08:00或之后最早发车的G字头列车，到达站也相符。
      - name: 用时
        judge: 截图里有从消息所写的车站到{sight}的公交地铁方案，消息里的用时与第一个方案一致。
