//! Seeded text whose words are as unevenly used as in real writing.

const VOCABULARY: usize = 60_000;
const COMMONEST: &str = "the to and of a you in for is we on that this it with be have are your will as at from or if \
    can our not by all was they has an but about would there so up out new more know let when time team what thanks \
    meeting project order week call need just get see also work back client price report send review contract office \
    update next schedule delivery account customer budget service plan draft site details attached question change";
const CHINESE: &str = "我们 的 了 在 是 请 您 这个 项目 客户 合同 确认 会议 已经 需要 可以 时间 报价 订单 发货 安排 问题 方案 \
    公司 财务 发票 预算 进度 修改 附件 资料 仓库 样品 质量 供应商 负责 讨论 意见 计划 完成 审核 费用 设计 施工 验收";

/// SplitMix64, written out so that no library update changes the corpus.
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn within(&mut self, range: std::ops::Range<usize>) -> usize {
        range.start + self.roll() as usize % range.len()
    }

    pub fn percent(&mut self, share: usize) -> bool {
        self.within(0..100) < share
    }

    /// A rank below `count`, by Zipf's law.
    pub fn rank(&mut self, count: usize) -> usize {
        let share = self.roll() as f64 / u64::MAX as f64;
        (((count + 1) as f64).powf(share) as usize - 1).min(count - 1)
    }

    /// Looks like base64.
    pub fn noise(&mut self, length: usize) -> String {
        let letters = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        (0..length).map(|_| char::from(letters[self.within(0..64)])).collect()
    }
}

/// A made-up word, another for each number.
pub fn coined(number: usize) -> String {
    let syllable = |n: usize| [b"bcdfghjklmnprstv"[n % 16], b"aeiou"[n / 16 % 5]].map(char::from);
    let digits = std::iter::successors(Some(number + 80), |rest| Some(rest / 80).filter(|rest| *rest > 0));
    digits.flat_map(syllable).chain(['n', 'r', 'l'].into_iter().skip(number % 4).take(1)).collect()
}

pub struct Prose {
    english: Vec<String>,
    chinese: Vec<&'static str>,
}

impl Prose {
    pub fn new() -> Self {
        let english = COMMONEST.split(' ').map(String::from).chain((0..VOCABULARY).map(coined)).collect();
        Self { english, chinese: CHINESE.split(' ').collect() }
    }

    pub fn words(&self, dice: &mut Dice, count: std::ops::Range<usize>, chinese: bool) -> String {
        let count = dice.within(count);
        let mut word = || match chinese {
            true => self.chinese[dice.rank(self.chinese.len())],
            false => &self.english[dice.rank(self.english.len())],
        };
        (0..count).map(|_| word()).collect::<Vec<_>>().join(if chinese { "" } else { " " })
    }

    pub fn sentences(&self, dice: &mut Dice, count: usize, chinese: bool) -> String {
        let mut sentence = |_| {
            let words = self.words(dice, 6..20, chinese);
            let sum = dice.within(20..9000);
            match (dice.within(0..40), chinese) {
                (0, false) => format!("Could you {words} by Friday?"),
                (1, false) => format!("It comes to ${sum}.50 for {words}."),
                (2, false) => format!("Please {words}."),
                (3, false) => format!("On Tuesday at 3pm {words}."),
                (_, false) => format!("The {words}."),
                (0, true) => format!("请在本周五前{words}。"),
                (1, true) => format!("{words}，共{sum}元。"),
                (_, true) => format!("{words}。"),
            }
        };
        (0..count).map(&mut sentence).collect::<Vec<_>>().join("\n")
    }
}
