//! What a writer means, in English and Chinese: asks, dates, deadlines and money.
