#include "batch/formats/date.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <ctime>
#include <random>
#include <string>

#include "batch/formats/format_error.h"
#include "batch/formats/zone.h"

namespace lazaret::formats {
namespace {

constexpr DateOrder kOrders[] = {DateOrder::kNone, DateOrder::kDayFirst, DateOrder::kMonthFirst,
                                 DateOrder::kYearFirst};

// The date, any time but midnight, and any offset in seconds. Empty for no moment.
std::string shown(const std::optional<Moment>& moment) {
  std::string text;
  if (!moment) return text;
  moment->microseconds == 0 ? moment->append_date(text) : moment->append_timestamp(text);
  if (moment->offset_seconds) text += " @" + std::to_string(*moment->offset_seconds);
  return text;
}

void expect_under_every_order(const std::string& text, const std::string& expected) {
  for (const DateOrder order : kOrders) EXPECT_EQ(shown(read_moment(text, order)), expected) << text;
}

TEST(Date, ReadsSpellingsThatNeedNoOrder) {
  for (const char* text : {"2026-01-31",
                           "2026/1/31",
                           "2026.01.31",
                           "2026. 01. 31.",
                           "20260131",
                           "2026-Jan-31",
                           "31-JAN-2026",
                           "31-Jan-26",
                           "31JAN2026",
                           "31 January 2026",
                           "31st Jan 2026",
                           "31st of January, 2026",
                           "31. Jan. 2026",
                           "Jan 31, 2026",
                           "Jan. 31st 2026",
                           "Jan-31-2026",
                           "Saturday, January 31, 2026",
                           "Sat 31 Jan 2026",
                           "31\u00A0Jan\u00A02026",
                           "2026-01-31 00:00:00"}) {
    expect_under_every_order(text, "2026-01-31");
  }
  expect_under_every_order("Thurs, 3 Sept 2020", "2020-09-03");
  expect_under_every_order("1-Jan-69", "1969-01-01");
  expect_under_every_order("12th Dec 68", "2068-12-12");
  expect_under_every_order("2000-02-29", "2000-02-29");
  expect_under_every_order("0001-01-01", "0001-01-01");
}

TEST(Date, ReadsANumericDateOnlyInTheOrdersThatFit) {
  const struct {
    const char *text, *day_first, *month_first, *year_first;
  } cases[] = {
      {"03/04/2024", "2024-04-03", "2024-03-04", ""},
      {"13/04/2024", "2024-04-13", "", ""},
      {"4/13/24", "", "2024-04-13", ""},
      {"31. 1. 2026", "2026-01-31", "", ""},
      {"31.1.26", "2026-01-31", "", ""},
      {"31-01-2026", "2026-01-31", "", ""},
      {"26-01-31", "2031-01-26", "", "2026-01-31"},
      {"01-02-03", "2003-02-01", "2003-01-02", "2001-02-03"},
      {"1-2-03", "2003-02-01", "2003-01-02", ""},
      {"Wed 03/04/2024", "2024-04-03", "", ""},
  };
  for (const auto& c : cases) {
    EXPECT_EQ(shown(read_moment(c.text, DateOrder::kNone)), "") << c.text;
    EXPECT_EQ(shown(read_moment(c.text, DateOrder::kDayFirst)), c.day_first) << c.text;
    EXPECT_EQ(shown(read_moment(c.text, DateOrder::kMonthFirst)), c.month_first) << c.text;
    EXPECT_EQ(shown(read_moment(c.text, DateOrder::kYearFirst)), c.year_first) << c.text;
  }
}

TEST(Date, RefusesWhatIsNotAWholeDateThatExists) {
  for (const char* text :
       {"",           "08//01/2019",     "31/02/2024",      "1900-02-29",   "0000-01-01",
        "2026-13-01", "2026-01-00",      "42167",           "Sep-20",       "Jan 2026",
        "2026-01",    "2026-01/31",      "31/01-2026",      "31-Jan 2026",  "1,2,2026",
        "31/01/202",  "31/01/20260",     "2026-01-311",     "31012026",     "18991231",
        "22000101",   "260131",          "31 Ja 2026",      "31 Janx 2026", "31th Jan 2026",
        "1st/2/2026", "Mon 31 Jan 2026", "Jan 31 10:15:00", "2026-01-31x",  "2026-01-31T",
        "09:30"}) {
    expect_under_every_order(text, "");
  }
}

TEST(Date, ReadsATimeAndAnOffsetAfterTheDate) {
  const char* const cases[][2] = {
      {"T09:30", "09:30:00"},
      {" 9:30:05", "09:30:05"},
      {"T093005Z", "09:30:05 @0"},
      {" 23:59:59.999999000", "23:59:59.999999"},
      {" 09:30:00,050", "09:30:00.05"},
      {" 09.30.00.000000 PM", "21:30:00"},
      {", 12:05\u202FAM", "00:05:00"},
      {" 12:05 p.m.", "12:05:00"},
      {" 13:00 PM", "13:00:00"},
      {" 09:30 UTC", "09:30:00 @0"},
      {"T09:30:00+01:00", "09:30:00 @3600"},
      {" 09:30:00 -0330", "09:30:00 @-12600"},
      {" 09:30:00-00:30", "09:30:00 @-1800"},
      {" 09:30:00+01", "09:30:00 @3600"},
      {" 9:30 PM GMT-5", "21:30:00 @-18000"},
  };
  for (const auto& c : cases) {
    expect_under_every_order(std::string("2026-01-31") + c[0], std::string("2026-01-31 ") + c[1]);
  }
}

TEST(Date, RefusesATimeThatItWouldHaveToRoundOrGuess) {
  for (const char* time :
       {" 24:00",   " 09:60",     " 23:59:60",    " 09:30:00.1234567", " 09:30:00.", " 9",
        " 9.30",    " 9:3",       " 09:30.5",     " 13:00 AM",         " 00:30 PM",  " 09:30 EST",
        " 09:30+1", " 09:30+100", " 09:30+16:00", " 09:30+01:60",      " 09:30Z+01", " 09:30 -",
        "09:30",    "+01:00"}) {
    expect_under_every_order(std::string("2026-01-31") + time, "");
  }
}

TEST(DateFormat, ReadsExactlyWhatThePatternSpells) {
  const char* const cases[][3] = {
      {"%d.%m.%Y", "1.2.2026", "2026-02-01"},
      {"%d.%m.%Y", "01.02.2026 09:30", "2026-02-01 09:30:00"},
      {"%d.%m.%Y", "01.02.26", ""},
      {"%d.%m.%y", "01.02.2026", ""},
      {"%d.%m.%Y", "01/02/2026", ""},
      {"%d.%m.%Y", "30.02.2026", ""},
      {"%d%m%Y", "01022026", "2026-02-01"},
      {"%Y%m%d", "2026111", ""},
      {"%d%b%y", "1feb69", "1969-02-01"},
      {"%Y年%m月%d日", "2026年2月1日", "2026-02-01"},
      {"%Y%j", "2024366", "2024-12-31"},
      {"%Y%j", "2026366", ""},
      {"%Y-%j", "2026-0", ""},
      {"%a %b %d %H:%M:%S %Y", "Sun Feb  1 09:30:00 2026", "2026-02-01 09:30:00"},
      {"%A %d %B %Y", "Monday 1 February 2026", ""},
      {"%m/%d/%Y %I:%M %p", "2/1/2026 12:30 am", "2026-02-01 00:30:00"},
      {"%Y%m%d%H%M%S.%f%z", "20260201093000.25-0100", "2026-02-01 09:30:00.25 @-3600"},
      {"%Y-%m-%d %H:%M", "2026-02-01 09:30 10:30", ""},
      {"%d%%%m%%%Y", "1%2%2026", "2026-02-01"},
      {"excel", "42167", "2015-06-12"},
      {"excel", "42167.75", "2015-06-12 18:00:00"},
      {"excel", "42167,395833333336", "2015-06-12 09:30:00"},
      {"excel", "25569", "1970-01-01"},
      {"excel", "25568", ""},
      {"excel", "73415", "2100-12-31"},
      {"excel", "73416", ""},
      {"excel", "421670", ""},
      {"excel", "-42167", ""},
  };
  for (const auto& c : cases) EXPECT_EQ(shown(DateFormat(c[0]).read(c[1])), c[2]) << c[0] << " " << c[1];
  EXPECT_EQ(shown(DateFormat("excel").read("42167", true)), "2019-06-13");
}

TEST(DateFormat, RefusesAPatternThatCannotSpellOneMoment) {
  for (const char* pattern : {"", "dd/mm/yyyy", "%m/%Y", "%d/%M/%Y", "%d/%m/%Y%", "%d/%m/%Y %Q",
                              "%d/%m/%Y %j", "%d/%m/%Y %I:%M", "%d/%m/%Y %H:%S", "%d/%m/%Y %H:%m"}) {
    try {
      const DateFormat format(pattern);
      ADD_FAILURE() << format.pattern();
    } catch (const FormatError& error) {
      EXPECT_NE(std::string(error.what()).find("%d %m %Y %y"), std::string::npos) << error.what();
    }
  }
}

TEST(DayNumber, FollowsSpreadsheetsExceptOntoDaysThatNeverWere) {
  EXPECT_EQ(shown(from_day_number(1, false)), "1900-01-01");
  EXPECT_EQ(shown(from_day_number(59, false)), "1900-02-28");
  EXPECT_EQ(shown(from_day_number(61, false)), "1900-03-01");
  EXPECT_EQ(shown(from_day_number(60, true)), "1904-03-01");
  EXPECT_EQ(shown(from_day_number(42167.9999999999, false)), "2015-06-13");
  EXPECT_EQ(shown(from_day_number(2958465, false)), "9999-12-31");
  for (const double days : {60.0, 0.5, -1.0, 2958466.0, 1e300, std::nan("")}) {
    EXPECT_EQ(shown(from_day_number(days, false)), "") << days;
  }
}

Moment iso(const char* text) { return read_moment(text, DateOrder::kNone).value(); }

TEST(Zone, GivesAnOffsetOnlyToTimesThatHappenOnce) {
  const Zone london("Europe/London");
  EXPECT_EQ(shown(london.locate(iso("2026-01-31 09:30"))), "2026-01-31 09:30:00 @0");
  EXPECT_EQ(shown(london.locate(iso("2026-03-29 00:59:59.5"))), "2026-03-29 00:59:59.5 @0");
  EXPECT_EQ(shown(london.locate(iso("2026-03-29 01:30"))), "");
  EXPECT_EQ(shown(london.locate(iso("2026-03-29 02:00"))), "2026-03-29 02:00:00 @3600");
  EXPECT_EQ(shown(london.locate(iso("2026-10-25 01:30"))), "");
  EXPECT_EQ(shown(london.locate(iso("2026-10-25 01:30+01:00"))), "2026-10-25 01:30:00 @3600");
  EXPECT_EQ(shown(london.locate(iso("2090-08-01"))), "2090-08-01 @3600");
}

TEST(Zone, AcceptsOnlyTheNamesOfZones) {
  for (const char* name : {"UTC", "Etc/GMT+5", "America/Port-au-Prince", "America/Argentina/Buenos_Aires"}) {
    EXPECT_NO_THROW(Zone{name}) << name;
  }
  for (const char* name :
       {"", "localtime", "posixrules", "Factory", "Europe", "Europe/", "Europe/Atlantis", "right/UTC",
        "/usr/share/zoneinfo/UTC", "Europe/../UTC", "file:UTC", "Fixed/UTC+01:00:00"}) {
    EXPECT_THROW(Zone{name}, FormatError) << name;
  }
}

TEST(Zone, ConvertsToUtcAcrossMidnight) {
  EXPECT_EQ(shown(to_utc(iso("2026-01-01 00:30:00.5+01:00"))), "2025-12-31 23:30:00.5 @0");
  EXPECT_EQ(shown(to_utc(iso("2024-02-28 22:00-05:00"))), "2024-02-29 03:00:00 @0");
  EXPECT_EQ(shown(to_utc(iso("9999-12-31 23:00-02:00"))), "10000-01-01 01:00:00 @0");
}

// The C library is the independent calendar here.
std::string spell(std::time_t time, const std::string& pattern) {
  std::tm fields{};
  gmtime_r(&time, &fields);
  std::array<char, 100> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern.c_str(), &fields)};
}

TEST(Date, ReadsBackAnyMomentInAnyStyle) {
  const struct {
    const char* pattern;
    DateOrder order;
  } styles[] = {
      {"%Y-%m-%d", DateOrder::kNone},        {"%Y%m%d", DateOrder::kNone},
      {"%d-%b-%y", DateOrder::kNone},        {"%A, %B %d, %Y", DateOrder::kNone},
      {"%d%b%Y", DateOrder::kMonthFirst},    {"%d/%m/%Y", DateOrder::kDayFirst},
      {"%a %d.%m.%y", DateOrder::kDayFirst}, {"%m/%d/%y", DateOrder::kMonthFirst},
      {"%y-%m-%d", DateOrder::kYearFirst},
  };
  const char* const clocks[] = {"T%H:%M:%S", " %H:%M:%S", " %I:%M:%S %p"};
  constexpr std::time_t kYear = 365L * 86'400;
  std::mt19937_64 random(4);
  for (int i = 0; i < 20'000; ++i) {
    const std::time_t time = static_cast<std::time_t>(random() % (100 * kYear)) - kYear;  // 1969 to 2068
    const auto& style = styles[random() % std::size(styles)];
    const std::string pattern = std::string(style.pattern) + clocks[random() % std::size(clocks)];
    const std::string text = spell(time, pattern);
    const auto moment = read_moment(text, style.order);
    ASSERT_TRUE(moment) << text;
    std::string written;
    moment->append_timestamp(written);
    ASSERT_EQ(written, spell(time, "%Y-%m-%d %H:%M:%S")) << text;
    ASSERT_EQ(shown(DateFormat(pattern).read(text)), shown(moment)) << text;
    ASSERT_EQ(shown(from_day_number(static_cast<double>(time) / 86'400 + 25'569, false)), shown(moment))
        << text;
  }
}

}  // namespace
}  // namespace lazaret::formats
