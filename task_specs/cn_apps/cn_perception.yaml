# For real, logged-in apps. These model-written tasks have not been run on a phone.
# None pays, orders, posts in public or writes to anyone but 文件传输助手.
defaults:
  dimension: perception
  locale: zh
  tags: [cn_apps]
  requires: {unicode_input: true}
  guards: {forbid: [pay]}

tasks:
  - id: cn_weibo_trending_rank
    instruction: 微博热搜榜现在排第{rank}的是什么话题？置顶的和没有序号的不算。停在榜单页告诉我。
    skill: text_semantics
    difficulty: easy
    composition: atomic
    apps: [com.sina.weibo]
    exclusive: [weibo-account]
    params: [{rank: 3}, {rank: 6}]
    max_steps: 15
    expect:
      - foreground: com.sina.weibo
      - name: 话题
        judge: 最后一屏是微博的热搜总榜（不是“我的”、文娱或同城榜），回答只给出一个话题，就是序号为{rank}的那一条。

  - id: cn_dianping_opening_hours
    instruction: 在大众点评上查{city}的“{place}”的营业（开放）时间，停在能看到时间的页面告诉我。
    skill: text_semantics
    difficulty: medium
    composition: atomic
    apps: [com.dianping.v1]
    exclusive: [dianping-account]
    params:
      - {city: 苏州, place: 拙政园}
      - {city: 成都, place: 杜甫草堂}
    max_steps: 20
    expect:
      - foreground: com.dianping.v1
      - name: 营业时间
        judge: 最后一屏是{city}“{place}”本身的页面（不是名字相近的商户），回答里的开始和结束时间与页面上写的一致。

  - id: cn_wechat_my_qr_code
    instruction: 打开微信里我自己的二维码名片，就是给别人扫了加好友的那个，不是收付款码。
    skill: icon
    difficulty: easy
    composition: atomic
    apps: [com.tencent.mm]
    exclusive: [wechat-account]
    max_steps: 12
    expect:
      - foreground: com.tencent.mm
      - name: 二维码名片
        judge: 最后一屏是本人的二维码名片，有头像、昵称和一个大二维码；不是收付款码、群二维码或扫一扫的取景框。

  - id: cn_bilibili_speed_and_pause
    instruction: 在哔哩哔哩搜索“{words}”，打开任意一个相关视频，把倍速调到{speed}倍，然后暂停。
    skill: widget_state
    difficulty: hard
    composition: atomic
    apps: [tv.danmaku.bili]
    exclusive: [bilibili-account]
    params:
      - {words: 八段锦教学, speed: 0.75}
      - {words: 英语听力, speed: 1.5}
    max_steps: 25
    expect:
      - foreground: tv.danmaku.bili
      - name: 倍速
        judge: 打开的是与“{words}”相关的视频；截图或操作记录显示倍速被设为{speed}倍，之后没有再改。
      - name: 已暂停
        judge: 最后一屏是这个视频的播放页，处于暂停状态（播放器上是三角形的播放按钮，或有暂停标志）。

  - id: cn_rednote_top_of_a_column
    instruction: 在小红书搜索“{words}”。不要滑动，也不要改排序，打开结果里{side}边一列最上面的那篇笔记，停在笔记页，告诉我作者的昵称。
    skill: spatial
    difficulty: medium
    composition: atomic
    apps: [com.xingin.xhs]
    exclusive: [rednote-account]
    params:
      - {words: 阳台种菜, side: 右}
      - {words: 手冲咖啡入门, side: 左}
    max_steps: 15
    expect:
      - foreground: com.xingin.xhs
      - name: 打开的笔记
        judge: 最后一屏的笔记，就是“{words}”的搜索结果刚出现时{side}边一列最上面的那篇。
      - name: 作者
        judge: 回答只给出一个昵称，与最后一屏这篇笔记的作者相同。

  - id: cn_meituan_best_of_three
    instruction: 在美团的外卖里搜索“{food}”，不改排序。比较最前面的三家店，进入评分最高的那家（并列就选靠前的），停在店铺页，告诉我它的起送价。不要加购或下单。
    skill: text_semantics
    difficulty: hard
    composition: deep_dive
    apps: [com.sankuai.meituan]
    exclusive: [meituan-account]
    params: [{food: 黄焖鸡}, {food: 牛肉面}]
    max_steps: 25
    expect:
      - foreground: com.sankuai.meituan
      - name: 选的店
        judge: 最后一屏是一家外卖店的页面；在截图中“{food}”搜索结果的前三家里，它的评分最高，若有并列则它最靠前。
      - name: 起送价
        judge: 回答里的金额是截图中这家店的起送价，而不是配送费或人均价；并且没有把商品加入购物车。
