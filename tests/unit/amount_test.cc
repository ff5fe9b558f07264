#include "batch/formats/amount.h"

#include <gtest/gtest.h>

#include <initializer_list>
#include <random>
#include <string>

namespace lazaret::formats {
namespace {

// The value, then any symbol and side. Empty for what is not an amount.
std::string read(const std::string& text, DecimalMark mark = DecimalMark::kPoint) {
  const auto amount = read_amount(text, mark);
  if (!amount) return "";
  std::string shown = amount->value.text();
  if (!amount->symbol.empty()) shown += " " + std::string(amount->symbol);
  if (amount->side != Side::kNone) shown += amount->side == Side::kCredit ? " credit" : " debit";
  return shown;
}

struct Readings {
  const char* text;
  const char* under_point;
  const char* under_comma;
};

void expect_readings(std::initializer_list<Readings> cases) {
  for (const Readings& c : cases) {
    EXPECT_EQ(read(c.text, DecimalMark::kPoint), c.under_point) << c.text;
    EXPECT_EQ(read(c.text, DecimalMark::kComma), c.under_comma) << c.text;
  }
}

void expect_refused(std::initializer_list<const char*> texts) {
  for (const char* text : texts) expect_readings({{text, "", ""}});
}

TEST(Amount, IsEvidenceForOneMarkWhenOnlyThatOneFits) {
  expect_readings({{"12.50", "12.5", ""},
                   {"0.125", "0.125", ""},
                   {"1234.567", "1234.567", ""},
                   {"1,437,129", "1437129", ""},
                   {"1.488,69", "", "1488.69"},
                   {"0,125", "", "0.125"},
                   {".50", "0.5", ""},
                   {",500", "", "0.5"},
                   {"12.", "12", ""},
                   {"1.234.567", "", "1234567"}});
}

TEST(Amount, IsWellFormedUnderBothMarksWhenEitherFits) {
  expect_readings({{"10.005", "10.005", "10005"},
                   {"33,198", "33198", "33.198"},
                   {"-2.000", "-2", "-2000"},
                   {"1 234", "1234", "1234"},
                   {"0200000000", "200000000", "200000000"},
                   {"-0", "0", "0"}});
}

TEST(Amount, ReadsEveryKindOfThousands) {
  expect_readings({{"1 234 567,89", "", "1234567.89"},
                   {"1\u00A0234.5", "1234.5", ""},
                   {"1\u202F234,5", "", "1234.5"},
                   {"1\u2009234", "1234", "1234"},
                   {"1'234.50", "1234.5", ""},
                   {"1\u2019234\u2019567", "1234567", "1234567"},
                   {"12,34,567.00", "1234567", ""},
                   {"1,00,00,000", "10000000", ""}});
}

TEST(Amount, RefusesWrongOrMixedGrouping) {
  expect_refused({"1,23.45", "1,2345.6", "1234,567.8", "1,234 567.8", "1'234 567", "1,,234", ",234.5",
                  "12 34", "1  234", "1.23.456", "1,234,56", "123,45,678", "1,23,456,789", "0,123.45",
                  "1.234,567.8", "0.123 456", "1\t234", "31.01.2026"});
}

TEST(Amount, ReadsEveryWayToSayMinusThirty) {
  for (const char* text :
       {"-30", "30-", "- 30", "30.00 -", "\u221230", "\u201330", "30\u2212", "(30)", "( 30.00 )"}) {
    EXPECT_EQ(read(text), "-30") << text;
  }
  for (const char* text :
       {"($30.00)", "$(30.00)", "$ (30.00)", "-$30", "$-30", "$30-", "(30 $)", "(30) $", "-30$"}) {
    EXPECT_EQ(read(text), "-30 $") << text;
  }
  expect_readings({{"+30", "30", "30"}, {"30,00+", "", "30"}, {"(0.00)", "0", ""}, {"-.5", "-0.5", ""}});
}

TEST(Amount, LeavesTheMeaningOfCreditAndDebitToTheCaller) {
  expect_readings({{"75.00 CR", "75 credit", ""},
                   {"75.00dr", "75 debit", ""},
                   {"Cr. 75,5", "", "75.5 credit"},
                   {"DR75", "75 debit", "75 debit"},
                   {"£75.00 Dr.", "75 £ debit", ""},
                   {"Dr.1,200.00", "1200 debit", ""}});
}

TEST(Amount, RefusesTwoSignsAndUnmatchedBrackets) {
  expect_refused({"--5", "-5-", "+-5", "(-5)", "-(5)", "(5)-", "((5))", "(5", "5)", "(5))", ")5(", "-5 CR",
                  "(5) DR", "CR 5 DR"});
}

TEST(Amount, TakesADashAfterTheMarkForNoCents) {
  expect_readings({{"12.\u2013", "12", ""},
                   {"12,-", "", "12"},
                   {"1.200,-- €", "", "1200 €"},
                   {"Fr. 1'200.\u2014", "1200 Fr.", ""},
                   {"-12.-", "-12", ""},
                   {"12.0-", "-12", ""}});
  expect_refused({"12. -", "12.---", ".-"});
}

TEST(Amount, TakesADashBesideACurrencyForZero) {
  expect_readings({{"$-", "0 $", "0 $"}, {"£ \u2013", "0 £", "0 £"}, {"-   €", "0 €", "0 €"}});
}

TEST(Amount, KeepsTheSymbolAsWritten) {
  for (const std::string symbol : {"$",   "£",  "€",  "¥",   "₹",    "₿",  "US$", "A$",  "R$",  "CN¥", "kr",
                                   "kr.", "zł", "Kč", "Fr.", "руб.", "円", "EUR", "eur", "KES", "DEM"}) {
    for (const std::string& text : {symbol + "42", symbol + " 42", "42" + symbol, "42\u00A0" + symbol}) {
      EXPECT_EQ(read(text), "42 " + symbol) << text;
    }
  }
  expect_readings({{"EUR -42,5", "", "-42.5 EUR"},
                   {"$5.00 CAD", "5 CAD", ""},
                   {"USD $5.00", "5 USD", ""},
                   {"R100.00", "100 R", ""},
                   {"R 100", "100 R", "100 R"}});
}

TEST(Amount, TellsAnAbbreviationsPointFromADecimalPoint) {
  expect_readings({{"Rs.50", "50 Rs.", "50 Rs."}, {"$.50", "0.5 $", ""}, {"USD .50", "0.5 USD", ""}});
  expect_refused({"USD.50", "Kč.50", "CR.50"});
}

TEST(Amount, RefusesWhatIsNotACurrency) {
  expect_refused({"12x.50", "12 abc", "12 ABC", "12k", "12K", "5M", "12 kgs", "12 XXX", "50¢", "5%", "R1001",
                  "5R", "€5 USD", "$$5", "$5$", "USD 5 USD", "$5 USD $", "1$2", "\xA3 5"});
}

TEST(Amount, RefusesWhatIsNotANumber) {
  expect_refused({"", "-", "+", ".", "$", "$ --", "- $ -", "abc-", "()", "CR", "1e400", "9.09495E-13", "NaN",
                  "Infinity", "0x10", "###########", "1/2", "1-2", "2026-01-31"});
  EXPECT_EQ(read(std::string("1\0", 2)), "");
}

TEST(Amount, LimitsSignificantDigitsOnly) {
  const std::string nines(Decimal::kMaxWholeDigits, '9');
  const std::string zeros(50, '0');
  EXPECT_EQ(read(zeros + nines + ".5" + zeros), nines + ".5");
  EXPECT_EQ(read("9,999,999,999,999,999,999,999,999,999"), nines);
  EXPECT_EQ(read("1" + nines), "");
  EXPECT_EQ(read("19,999,999,999,999,999,999,999,999,999"), "");
  EXPECT_EQ(read("0.0000000000000000001"), "");
}

TEST(Amount, SaysWhetherADecimalMarkWasWritten) {
  EXPECT_TRUE(read_amount("12.", DecimalMark::kPoint).value().has_decimal_mark);
  EXPECT_TRUE(read_amount("1,200", DecimalMark::kComma).value().has_decimal_mark);
  EXPECT_FALSE(read_amount("1,200", DecimalMark::kPoint).value().has_decimal_mark);
  EXPECT_FALSE(read_amount("Rs.50", DecimalMark::kPoint).value().has_decimal_mark);
}

TEST(Currency, SymbolsAgreeWithTheCodesTheyCanName) {
  const struct {
    const char *one, *other;
    bool same;
  } cases[] = {{"$", "CAD", true},   {"$", "US$", true},   {"£", "GBP", true},    {"€", "EUR", true},
               {"¥", "CNY", true},   {"kr", "SEK", true},  {"Fr.", "CHF", true},  {"R$", "BRL", true},
               {"₹", "Rs.", true},   {"usd", "USD", true}, {"₿", "₿", true},      {"€", "USD", false},
               {"A$", "USD", false}, {"£", "$", false},    {"USD", "CAD", false}, {"$", "dollars", false}};
  for (const auto& c : cases) {
    EXPECT_EQ(same_currency(c.one, c.other), c.same) << c.one << " " << c.other;
    EXPECT_EQ(same_currency(c.other, c.one), c.same) << c.other << " " << c.one;
  }
}

std::string pick(std::mt19937_64& random, std::initializer_list<const char*> choices) {
  return choices.begin()[random() % choices.size()];
}

std::string grouped(std::mt19937_64& random, std::string whole, bool point) {
  const std::string separator = pick(random, {"", point ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019"});
  const int step = separator == "," && random() % 2 == 0 ? 2 : 3;
  for (int at = static_cast<int>(whole.size()) - 3; at > 0; at -= step) {
    whole.insert(static_cast<std::size_t>(at), separator);
  }
  return whole;
}

std::string with_minus(std::mt19937_64& random, const std::string& text) {
  const std::string minus = pick(random, {"-", "\u2212", "\u2013"});
  const std::string space = pick(random, {"", " "});
  switch (random() % 3) {
    case 0: return minus + space + text;
    case 1: return text + space + minus;
    default: return "(" + space + text + space + ")";
  }
}

std::string with_symbol(std::mt19937_64& random, const std::string& text) {
  if (random() % 3 == 0) return text;
  const std::string symbol = pick(random, {"$", "€", "US$", "kr", "Fr.", "zł", "GBP"});
  const std::string space = pick(random, {"", " ", "\u00A0"});
  return random() % 2 == 0 ? symbol + space + text : text + space + symbol;
}

TEST(Amount, ReadsBackAnyValueInAnyStyle) {
  std::mt19937_64 random(3);
  for (int i = 0; i < 30'000; ++i) {
    const bool point = random() % 2 == 0;
    const bool negative = random() % 2 == 0;
    const bool sign_inside = random() % 2 == 0;
    const std::uint64_t bits = random();
    const std::string whole = std::to_string(bits >> random() % 64);
    std::string fraction(random() % 5, '0');
    for (char& digit : fraction) digit = static_cast<char>('0' + random() % 10);

    std::string text = grouped(random, whole, point);
    if (!fraction.empty()) text.append(point ? "." : ",").append(fraction);
    if (negative && sign_inside) text = with_minus(random, text);
    text = with_symbol(random, text);
    if (negative && !sign_inside) text = with_minus(random, text);

    const Decimal size = Decimal::from_digits(whole, fraction).value();
    const auto amount = read_amount(text, point ? DecimalMark::kPoint : DecimalMark::kComma);
    ASSERT_TRUE(amount) << text;
    ASSERT_EQ(amount->value.text(), (negative ? -size : size).text()) << text;
    // Only three decimals can pass for thousands, so any other number of them settles the mark.
    if (!fraction.empty() && fraction.size() != 3) {
      ASSERT_EQ(read(text, point ? DecimalMark::kComma : DecimalMark::kPoint), "") << text;
    }
  }
}

}  // namespace
}  // namespace lazaret::formats
