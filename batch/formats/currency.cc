// What may stand beside a number as its currency. Codes and the usual signs come from ICU.
#include <unicode/uchar.h>
#include <unicode/ucurr.h>
#include <unicode/uenum.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <set>
#include <stdexcept>
#include <string>
#include <unordered_map>

#include "batch/formats/amount.h"

namespace lazaret::formats {
namespace {

struct Spellings {
  std::string_view symbols;
  std::string_view codes;
};

// Symbols made of letters are listed here and not taken from ICU, whose own include K, L and P: reading 12K
// as twelve would be a silent misread. The rest are local forms and codes that ICU's English data lacks.
constexpr Spellings kSpellings[] = {
    {"kr kr. Kr Kr. KR KR.", "DKK ISK NOK SEK"},
    {"Dkr DKr dkr dkr.", "DKK"},
    {"Nkr NKr nkr", "NOK"},
    {"Skr SKr skr", "SEK"},
    {"zł zł. Zł ZŁ zl", "PLN"},
    {"Kč kč KČ Kc", "CZK"},
    {"Ft Ft.", "HUF"},
    {"lei Lei LEI", "MDL RON"},
    {"лв лв.", "BGN"},
    {"руб руб.", "BYN RUB"},
    {"грн грн.", "UAH"},
    {"kn", "HRK"},
    {"din din. дин дин.", "RSD"},
    {"TL", "TRY"},
    {"Fr Fr. fr. FR.", "CHF XAF XOF XPF"},
    {"SFr SFr. sFr sFr. Sfr Sfr.", "CHF"},
    {"CFA FCFA", "XAF XOF"},
    {"Euro euro EURO Euros euros", "EUR"},
    {"Rs Rs. RS RS. rs rs. ₨", "INR LKR MUR NPR PKR SCR"},
    {"Rp Rp.", "IDR"},
    {"RM", "MYR"},
    {"R", "ZAR"},
    {"KSh Ksh Ksh. KShs Kshs Kshs.", "KES"},
    {"S/ S/.", "PEN"},
    {"Bs Bs.", "BOB VES"},
    {"NIS", "ILS"},
    {"đ", "VND"},
    {"円", "JPY"},
    {"元", "CNY TWD"},
    {"RMB", "CNH CNY"},
    {"원 ￦", "KRW"},
    {"¥ ￥", "CNH CNY JPY"},
    {"£ ￡ ₤", "EGP GBP LBP"},
    {"US$ $US U$S USD$ ＄", "USD"},
    {"C$ Can$ CAD$ CDN$ $CA", "CAD"},
    {"AU$ AUD$ $A", "AUD"},
    {"S$ SG$", "SGD"},
    {"Mex$", "MXN"},
    {"N$", "NAD"},
    {"RD$", "DOP"},
    {"J$", "JMD"},
    {"TT$", "TTD"},
    {"GH₵ ₵", "GHS"},
    {"XCG", "XCG"},
    {"ZWG", "ZWG"},
};

// Other codes count only in capitals, since so many are words or units: all, cup, kgs, top.
constexpr std::string_view kCodesInAnyCase =
    "AED AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF INR JPY KRW MXN NOK NZD PLN SEK SGD USD ZAR";

// Unicode calls these currency symbols, but 50¢ is not fifty of any currency.
constexpr std::u16string_view kFractionSigns = u"¢￠₥₰";

auto words(std::string_view list) {
  return list | std::views::split(' ') |
         std::views::transform([](auto word) { return std::string(word.begin(), word.end()); });
}

std::string to_utf8(const icu::UnicodeString& text) {
  std::string utf8;
  return text.toUTF8String(utf8);
}

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw std::runtime_error(std::string("ICU currency data: ") + u_errorName(status));
}

// Every spelling, with the currencies that it can name.
class Currencies {
 public:
  using Codes = std::set<std::string>;

  Currencies() {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeSet signs;
    signs.applyIntPropertyValue(UCHAR_GENERAL_CATEGORY, U_CURRENCY_SYMBOL, status);
    check(status);
    for (const char16_t sign : kFractionSigns) signs.remove(sign);
    for (int i = 0; i < signs.size(); ++i) codes_.try_emplace(to_utf8(icu::UnicodeString(signs.charAt(i))));
    add_iso_currencies(signs);
    add_listed_spellings();
  }

  const Codes* find(std::string_view spelling) const {
    const auto found = codes_.find(spelling);
    return found == codes_.end() ? nullptr : &found->second;
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  void add_iso_currencies(const icu::UnicodeSet& signs) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUEnumerationPointer all(ucurr_openISOCurrencies(UCURR_ALL, &status));
    while (const UChar* wide_code = uenum_unext(all.getAlias(), nullptr, &status)) {
      const std::string code = to_utf8(icu::UnicodeString(wide_code));
      if (code == "XXX" || code == "XTS") continue;  // "no currency" and "for testing"
      codes_[code].insert(code);
      for (const UCurrNameStyle style : {UCURR_SYMBOL_NAME, UCURR_NARROW_SYMBOL_NAME}) {
        std::int32_t length = 0;
        const UChar* name = ucurr_getName(wide_code, "en", style, nullptr, &length, &status);
        const icu::UnicodeString symbol(name, length);
        if (signs.containsSome(symbol)) codes_[to_utf8(symbol)].insert(code);
      }
    }
    check(status);
  }

  void add_listed_spellings() {
    for (const Spellings& spellings : kSpellings) {
      for (const std::string& symbol : words(spellings.symbols)) {
        for (const std::string& code : words(spellings.codes)) codes_[symbol].insert(code);
      }
    }
    for (const std::string& code : words(kCodesInAnyCase)) {
      std::string lower = code;
      for (char& letter : lower) letter = static_cast<char>(letter - 'A' + 'a');
      codes_[lower].insert(code);
      codes_[code.front() + lower.substr(1)].insert(code);
    }
  }

  std::unordered_map<std::string, Codes, Hash, std::equal_to<>> codes_;
};

const Currencies& currencies() {
  static const Currencies all;
  return all;
}

}  // namespace

bool is_currency(std::string_view text) { return currencies().find(text) != nullptr; }

bool same_currency(std::string_view one, std::string_view other) {
  if (one == other) return true;
  const Currencies::Codes* ones = currencies().find(one);
  const Currencies::Codes* others = currencies().find(other);
  if (ones == nullptr || others == nullptr) return false;
  if (ones->size() > others->size()) std::swap(ones, others);
  return std::ranges::any_of(*ones, [&](const std::string& code) { return others->contains(code); });
}

}  // namespace lazaret::formats
