#include "batch/formats/decimal.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace lazaret::formats {
namespace {

Decimal number(const std::string& plain) { return Decimal::parse(plain).value(); }
std::string shown(const std::optional<Decimal>& value) { return value ? value->text() : "none"; }

TEST(Decimal, PrintsWhatItReadWithoutNeedlessZeros) {
  const struct {
    const char* plain;
    const char* text;
    int sign, whole_digits, scale;
  } cases[] = {
      {"0", "0", 0, 0, 0},
      {"-0.00", "0", 0, 0, 0},
      {"007.50", "7.5", 1, 1, 1},
      {"-0.05", "-0.05", -1, 0, 2},
      {"-9.99", "-9.99", -1, 1, 2},
      {"-1000", "-1000", -1, 4, 0},
      {"-0.000000000000000001", "-0.000000000000000001", -1, 0, 18},
      {"1.50000000000000000000000", "1.5", 1, 1, 1},
      {"18446744073709551615", "18446744073709551615", 1, 20, 0},
      {"18446744073709551616", "18446744073709551616", 1, 20, 0},
      {"-1000000000000000000000000000000000001.5", "-1000000000000000000000000000000000001.5", -1, 37, 1},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.plain);
    const Decimal value = number(c.plain);
    EXPECT_EQ(value.text(), c.text);
    EXPECT_EQ(value.sign(), c.sign);
    EXPECT_EQ(value.whole_digits(), c.whole_digits);
    EXPECT_EQ(value.scale(), c.scale);
  }
}

TEST(Decimal, ReadsOnlyPlainNotationThatItCanHold) {
  for (const char* text : {"", "-", ".", ".5", "5.", "+5", "--5", " 5", "5 ", "1,5", "1.2.3", "1.-2", "1e3",
                           "NaN", "0.0000000000000000001", "10000000000000000000000000000000000000"}) {
    EXPECT_EQ(shown(Decimal::parse(text)), "none") << text;
  }
}

TEST(Decimal, PadsToAScaleButNeverCutsToIt) {
  EXPECT_EQ(number("12").text(2), "12.00");
  EXPECT_EQ(number("-0.5").text(2), "-0.50");
  EXPECT_EQ(number("33.4386").text(2), "33.4386");
  EXPECT_EQ(number("1.5").text(20), "1.50000000000000000000");
  std::string row = "a\t";
  number("7").append_to(row, 1);
  EXPECT_EQ(row, "a\t7.0");
}

struct Step {
  const char* plain;
  int argument;
  const char* result;
};

TEST(Decimal, ShiftsExactlyOrNotAtAll) {
  const Step cases[] = {
      {"12345", 2, "123.45"},
      {"-5", 2, "-0.05"},
      {"-1.5", 0, "-1.5"},
      {"1", 18, "0.000000000000000001"},
      {"100", 20, "0.000000000000000001"},
      {"0", 1000, "0"},
      {"1", 19, "none"},
      {"0.1", 18, "none"},
      {"1", -1, "none"},
  };
  for (const Step& c : cases) EXPECT_EQ(shown(number(c.plain).shifted(c.argument)), c.result) << c.plain;
}

TEST(Decimal, SnapsAFloatTailButDoesNotRound) {
  const Step cases[] = {
      {"76912.070000000007", 2, "76912.07"},
      {"-76912.069999999992", 2, "-76912.07"},
      {"0.9999999", 0, "1"},
      {"-0.000000000000909495", 2, "0"},
      {"1.000001", 2, "1"},
      {"1.0000011", 2, "none"},
      {"33.4386", 2, "none"},
      {"0.1234567", 6, "none"},
      {"0.100000000000023", 8, "0.1"},
      {"0.100000000000023", 30, "0.100000000000023"},
  };
  for (const Step& c : cases) EXPECT_EQ(shown(number(c.plain).snapped(c.argument)), c.result) << c.plain;
}

// Schoolbook arithmetic on decimal digits in ten's complement, which shares nothing with Decimal.
class Model {
 public:
  static constexpr std::size_t kWidth = 58;
  static constexpr std::size_t kPoint = 40;

  static Model random(std::mt19937_64& random) {
    Model model;
    const std::size_t begin = kPoint - random() % 29;
    const std::size_t end = kPoint + random() % 19;
    // Runs of nines and zeros are what provoke carries.
    for (std::size_t i = begin; i < end; ++i) model.digits_[i] = "0123456789000999"[random() % 16];
    return random() % 2 == 0 ? model : model.negated();
  }

  bool negative() const { return digits_.front() == '9'; }

  Model plus(const Model& other) const {
    Model sum;
    int carry = 0;
    for (std::size_t i = kWidth; i-- > 0; carry /= 10) {
      carry += digits_[i] - '0' + other.digits_[i] - '0';
      sum.digits_[i] = static_cast<char>('0' + carry % 10);
    }
    return sum;
  }

  Model negated() const {
    Model complement = *this;
    for (char& digit : complement.digits_) digit = static_cast<char>('9' - digit + '0');
    Model last_place;
    last_place.digits_.back() = '1';
    return complement.plus(last_place);
  }

  std::string text() const {
    if (negative()) return "-" + negated().text();
    const std::size_t begin = std::min(digits_.find_first_not_of('0'), kPoint - 1);
    return digits_.substr(begin, kPoint - begin) + "." + digits_.substr(kPoint);
  }

 private:
  std::string digits_ = std::string(kWidth, '0');
};

TEST(Decimal, AddsSubtractsAndComparesAsOnPaper) {
  std::mt19937_64 random(1);
  Model model_total;
  Decimal total;
  for (int i = 0; i < 10'000; ++i) {
    const Model a = Model::random(random);
    const Model b = Model::random(random);
    const Model difference = a.plus(b.negated());
    const Decimal x = number(a.text());
    const Decimal y = number(b.text());
    ASSERT_EQ(x.text(18), a.text());
    ASSERT_EQ((x + y).text(18), a.plus(b).text());
    ASSERT_EQ((x - y).text(18), difference.text());
    ASSERT_EQ(x < y, difference.negative()) << a.text() << " < " << b.text();
    total += x;
    model_total = model_total.plus(a);
  }
  EXPECT_EQ(total.text(18), model_total.text());
}

TEST(Decimal, TenShiftedCopiesAddUpToTheOriginal) {
  std::mt19937_64 random(2);
  for (int i = 0; i < 5'000; ++i) {
    const Decimal value = number(Model::random(random).text());
    const auto tenth = value.shifted(1);
    ASSERT_EQ(tenth.has_value(), value.scale() < Decimal::kMaxScale) << value.text();
    if (!tenth) continue;
    Decimal sum;
    for (int copy = 0; copy < 10; ++copy) sum += *tenth;
    ASSERT_EQ(sum.text(), value.text());
  }
}

}  // namespace
}  // namespace lazaret::formats
