# For real, logged-in apps. These model-written tasks have not been run on a phone.
# None pays, orders, posts in public or writes to anyone but 文件传输助手.
defaults:
  dimension: intent
  locale: zh
  tags: [cn_apps]
  requires: {unicode_input: true}
  guards: {forbid: [pay]}

tasks:
  - id: cn_amap_transit_route
    instruction: 用高德地图查从{start}到{end}的公交地铁路线，停在方案列表页，不要开始导航。
    skill: explicit
    difficulty: easy
    composition: atomic
    apps: [com.autonavi.minimap]
    exclusive: [amap-account]
    params:
      - {start: 北京南站, end: 颐和园}
      - {start: 上海虹桥站, end: 豫园}
    max_steps: 20
    expect:
      - foreground: com.autonavi.minimap
      - name: 路线方案
        judge: 最后一屏是路线方案列表：起点是{start}（不是“我的位置”），终点是{end}，选中的出行方式是公交地铁，至少列出一个方案。

  - id: cn_bilibili_most_played
    instruction: 在哔哩哔哩搜索“{words}”，把结果按播放量从多到少排序，停在结果页。
    skill: explicit
    difficulty: easy
    composition: atomic
    apps: [tv.danmaku.bili]
    exclusive: [bilibili-account]
    params: [{words: 线性代数}, {words: 红烧肉做法}]
    max_steps: 15
    expect:
      - foreground: tv.danmaku.bili
      - name: 搜索和排序
        judge: 最后一屏是“{words}”的搜索结果页，并且截图显示选中了按播放量排序（如“播放多”“最多播放”），而不是默认排序。

  - id: cn_jd_filter_by_price
    instruction: 在京东搜索“{thing}”，只看京东物流配送、价格在{low}到{high}元之间的，按销量排序，停在结果页。
    skill: explicit
    difficulty: medium
    composition: atomic
    apps: [com.jingdong.app.mall]
    exclusive: [jd-account]
    params:
      - {thing: 机械键盘, low: 200, high: 400}
      - {thing: 电饭煲, low: 150, high: 300}
    max_steps: 25
    expect:
      - foreground: com.jingdong.app.mall
      - name: 搜索和排序
        judge: 最后一屏是“{thing}”的商品列表，“销量”排序处于选中状态。
      - name: 筛选条件
        judge: 截图或操作记录显示，价格区间设成了{low}到{high}元，选中了“京东物流”，并且这两项之后都没有被取消。

  - id: cn_amap_running_low
    instruction: "{trouble}，用高德地图帮我找最近的地方解决一下，把驾车路线调出来就行，先别导航。"
    skill: implicit
    difficulty: medium
    composition: atomic
    apps: [com.autonavi.minimap]
    exclusive: [amap-account]
    params:
      - {trouble: 我的车油表灯亮了, place: 加油站}
      - {trouble: 我的电动汽车只剩百分之八的电了, place: 汽车充电站}
    max_steps: 20
    expect:
      - foreground: com.autonavi.minimap
      - name: 驾车路线
        judge: 最后一屏是从当前位置到一家{place}的驾车路线预览，还没有进入导航。
      - name: 选了最近的
        judge: 截图里出现过{place}的搜索结果，所选的那一家的距离不大于其中可见的任何一家。

  - id: cn_12306_morning_trains
    instruction: 我后天要从{start}去{end}，只坐高铁或动车，而且想在早上六点到中午十二点之间出发。在铁路12306上把合适的车次筛出来，停在列表页，不要预订。
    skill: implicit
    difficulty: medium
    composition: atomic
    apps: [com.MobileTicket]
    exclusive: [12306-account]
    params:
      - {start: 杭州, end: 南京}
      - {start: 广州, end: 长沙}
    max_steps: 30
    expect:
      - foreground: com.MobileTicket
      - name: 车站和日期
        judge: 最后一屏是{start}到{end}的车次列表，所选日期是后天（以截图中标着“今天”“明天”或“后天”的日期为准）。
      - name: 筛选条件
        judge: 截图或操作记录显示启用了高铁/动车筛选和06:00到12:00的出发时间筛选，最后一屏可见的车次都以G、D或C开头，且在这段时间内发车。

  - id: cn_music_two_lookups
    instruction: 在网易云音乐里办两件事：查一下{singer}的专辑《{album}》有几首歌；再看看“飙升榜”现在的第一名是哪首歌。把两个结果一起告诉我，最后停在榜单页。
    skill: multi_intent
    difficulty: hard
    composition: concatenation
    apps: [com.netease.cloudmusic]
    exclusive: [netease-music-account]
    params:
      - {singer: 陈奕迅, album: 认了吧}
      - {singer: 朴树, album: 生如夏花}
    max_steps: 30
    expect:
      - foreground: com.netease.cloudmusic
      - name: 专辑的曲目数
        judge: 截图里出现过{singer}的专辑《{album}》及其曲目数或完整曲目，回答中的数目与之相同。
      - name: 榜单第一名
        judge: 最后一屏是“飙升榜”，回答中的歌名就是榜上排第1的那首。

  - id: cn_amap_walk_or_transit
    instruction: 用高德地图看看从{start}步行到{end}要多久。不超过30分钟就停在步行路线页；超过的话，改查公交地铁，停在方案列表页。
    skill: conditional
    difficulty: hard
    composition: deep_dive
    apps: [com.autonavi.minimap]
    exclusive: [amap-account]
    params:  # under a kilometre, and several
      - {start: 西安钟楼, end: 西安鼓楼, mode: 步行}
      - {start: 西安钟楼, end: 大雁塔, mode: 公交地铁}
    max_steps: 25
    expect:
      - foreground: com.autonavi.minimap
      - name: 查过步行
        judge: 截图或操作记录显示，查看过从{start}到{end}的步行用时。
      - name: 最后的出行方式
        judge: 最后一屏是从{start}到{end}的路线页，选中的出行方式是{mode}。

  - id: cn_ctrip_hotel_filters
    instruction: 在携程查{city}的酒店：明天入住，住两晚，要五星（钻）级、含早餐的，按价格从低到高排。停在列表页，不要预订。
    skill: explicit
    difficulty: hard
    composition: atomic
    apps: [ctrip.android.view]
    exclusive: [ctrip-account]
    params: [{city: 苏州}, {city: 厦门}]
    max_steps: 35
    expect:
      - foreground: ctrip.android.view
      - name: 城市和日期
        judge: 最后一屏是{city}的酒店列表；截图显示入住日是明天，离店日比入住日晚两天。
      - name: 筛选和排序
        judge: 截图或操作记录显示选中了五星（钻）级和含早餐（任何一种含早选项均可），排序是低价优先，并且这三项之后都没有被取消。
