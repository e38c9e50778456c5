#include "core/net/IntervalIndex.h"
#include "tests/support/Dice.h"
#include "tests/support/Testing.h"

#include <bitset>

namespace cidrplan {
namespace {

/// The slow, obvious version: a set is one bit for each address of a small universe.
using Bits = std::bitset<256>;

Bits bitsOf(const Range &range, const Range &universe)
{
    Bits bits;
    for (unsigned offset = 0; offset < bits.size(); ++offset)
        bits[offset] = range.first <= universe.first + offset && universe.first + offset <= range.last;
    return bits;
}

Bits bitsOf(const std::vector<Range> &ranges, const Range &universe)
{
    Bits bits;
    for (const Range &range : ranges)
        bits |= bitsOf(range, universe);
    return bits;
}

/// At both ends of both families, where arithmetic would wrap, and across the middle of 128 bits.
Range universeOf(Dice &dice)
{
    return knownRange(dice.word("0.0.0.0/24 255.255.255.0/24 ::/120 ffff:ffff:ffff:ffff:ffff:ffff:ffff:ff00/120 "
                                "fd00::ffff:ffff:ffff:ff80-fd00:0:0:1::7f")
                          .toStdString());
}

Range rangeIn(Dice &dice, const Range &universe, int longest = 255)
{
    const int first = dice.between(0, 255);
    return {universe.first + first, universe.first + std::min(255, first + dice.between(0, longest))};
}

std::vector<Range> severalIn(Dice &dice, const Range &universe)
{
    std::vector<Range> ranges(dice.between(0, 12));
    for (Range &range : ranges)
        range = rangeIn(dice, universe, 30);
    return ranges;
}

std::vector<Range> alignedBlocks(const Range &universe, int hostBits)
{
    std::vector<Range> blocks;
    for (int offset = 0; offset < 256; offset += 1 << hostBits)
        blocks.push_back({universe.first + offset, universe.first + (offset + (1 << hostBits) - 1)});
    return blocks;
}

} // namespace

class RangeTest : public QObject {
    Q_OBJECT

private slots:
    void pairsAgreeWithBits()
    {
        Dice dice(1);
        for (int round = 0; round < 2000; ++round) {
            const Range universe = universeOf(dice);
            const Range left = rangeIn(dice, universe);
            const Range right = rangeIn(dice, universe);
            const Bits both = bitsOf(left, universe) & bitsOf(right, universe);
            QCOMPARE(left.overlaps(right), both.any());
            QCOMPARE(left.contains(right), both == bitsOf(right, universe));
            QCOMPARE(left.size(), static_cast<Count>(bitsOf(left, universe).count()));
            QVERIFY(both.none() || bitsOf(*left.intersection(right), universe) == both);

            const std::vector<Range> prefixes = left.prefixes();
            QVERIFY(bitsOf(prefixes, universe) == bitsOf(left, universe));
            for (const Range &prefix : prefixes) {
                QVERIFY(prefix.first.value % prefix.size() == 0 &&
                        std::has_single_bit(static_cast<unsigned>(prefix.size())));
                QVERIFY(!left.contains(Range::prefix(prefix.first, prefix.length() - 1)));
            }
        }
    }

    void setsAgreeWithBits()
    {
        Dice dice(2);
        for (int round = 0; round < 1000; ++round) {
            const Range universe = universeOf(dice);
            const std::vector<Range> ranges = severalIn(dice, universe);
            const RangeSet set(ranges);
            const Bits bits = bitsOf(ranges, universe);
            const Range probe = rangeIn(dice, universe, 40);
            QCOMPARE(set.size(), static_cast<Count>(bits.count()));
            QCOMPARE(set.overlaps(probe), (bits & bitsOf(probe, universe)).any());
            QCOMPARE(set.contains(probe), (bitsOf(probe, universe) & ~bits).none());
            QVERIFY(bitsOf(set.gapsIn(probe).ranges(), universe) == (bitsOf(probe, universe) & ~bits));

            std::optional<Range> largest;
            for (int hostBits = 7; hostBits >= 0 && !largest; --hostBits) {
                for (const Range &block : alignedBlocks(universe, hostBits))
                    largest = !largest && (bitsOf(block, universe) & ~bits).none() ? block : largest;
            }
            QVERIFY(set.largestPrefix() == largest);
        }
    }

    void nearestFreePrefixAgreesWithSearch()
    {
        Dice dice(3);
        for (int round = 0; round < 1500; ++round) {
            const Range universe = universeOf(dice);
            const RangeSet one(severalIn(dice, universe));
            const RangeSet other(severalIn(dice, universe));
            const Range within = rangeIn(dice, universe);
            const Address origin = dice.addressIn(within);
            const int hostBits = dice.between(0, 5);
            const int length = addressBits(universe.family()) - hostBits;
            const Address start = Range::prefix(origin, length).first;
            const auto distance = [&](const Range &block) {
                return std::max(block.first, start).value - std::min(block.first, start).value;
            };
            std::optional<Range> best;
            for (const Range &block : alignedBlocks(universe, hostBits)) {
                if (within.contains(block) && !one.overlaps(block) && !other.overlaps(block) &&
                    (!best || distance(block) <= distance(*best)))
                    best = block;
            }
            QVERIFY(nearestFreePrefix(length, origin, within, std::array{&one, &other}) == best);
        }
    }

    void indexFindsWhatAllPairsFinds()
    {
        struct Named {
            Range range;
        };
        Dice dice(4);
        for (int round = 0; round < 1000; ++round) {
            const Range universe = universeOf(dice);
            std::vector<Named> items;
            for (const Range &range : severalIn(dice, dice.oneIn(2) ? universe : universeOf(dice)))
                items.push_back({range});
            const Range probe = rangeIn(dice, universe, 60);
            qsizetype found = 0;
            IntervalIndex(items).forEachOverlap(
                probe, [&](const Named &item) { found += item.range.overlaps(probe) ? 1 : 1000; });
            QCOMPARE(found,
                     std::ranges::count_if(items, [&](const Named &item) { return item.range.overlaps(probe); }));
        }
    }

    void familiesNeverOverlapAndCountsStop()
    {
        QVERIFY(!knownRange("0.0.0.0/0").overlaps(knownRange("::/0")));
        QCOMPARE(RangeSet({knownRange("0.0.0.0/0"), knownRange("::/0")}).ranges().size(), 2U);
        QCOMPARE(knownRange("0.0.0.0/0").size(), Count{1} << 32);
        QCOMPARE(knownRange("::/0").size(), maxCount);
        QCOMPARE(knownRange("::/0").prefixes().size(), 1U);
    }

    void textSurvivesTheRoundTrip()
    {
        Dice dice(5);
        for (int round = 0; round < 5000; ++round) {
            const Family family = dice.oneIn(2) ? Family::V4 : Family::V6;
            Address address = dice.addressIn(Range::everything(family));
            // Runs of zeros are where IPv6 spelling gets hard.
            for (int group = 0; group < 8; ++group)
                address.value &= dice.oneIn(2) ? ~(Uint128{0xffff} << (16 * group)) : lowBits(128);
            const Range range = Range::prefix(address, dice.between(0, addressBits(family)));
            QVERIFY(knownRange(range.toString()) == range);
            QVERIFY(knownRange(address.toString()).first == address);
        }
    }

    void reads_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *text, const char *expected) { QTest::newRow(text) << expected; };
        row("10.196.216.0/19", "10.196.192.0/19");
        row("FD00:0010:0:0:0:0:0:0/56", "fd00:10::/56");
        row("2001:db8:0:0:1:0:0:1", "2001:db8::1:0:0:1/128");
        row("2001:db8:0:1:1:1:1:1", "2001:db8:0:1:1:1:1:1/128");
        row("64:ff9b::192.0.2.0/120", "64:ff9b::c000:200/120");
        row("10.0.0.200 – 10.0.0.250", "10.0.0.200-10.0.0.250");
        row("10.0.0.200-250", "10.0.0.200-10.0.0.250");
        row("192.168.0.0./16", R"(at character 12 ("."), an IPv4 address has only four parts)");
        row("10.256.0.0/16", R"(at character 4 ("2"), a number cannot be above 255)");
        row("10.0.0.0/33", R"(at character 10 ("3"), a prefix length cannot be above 32)");
        row("10.0.0", "after character 6, a dot is expected, since an IPv4 address has four parts");
        row("10.0.0.0/8\u200b", "at character 11 (U+200B), nothing may follow");
        row("010.0.0.0/8", R"(at character 1 ("0"), a leading zero is decimal to some programs and octal to others)");
        row("10.0.0.0/255.0.0.0", R"(at character 10 ("2"), the mask must be a length, such as /24 for 255.255.255.0)");
        row("fd00::1::/64", R"(at character 8 (":"), "::" may stand only once)");
        row("fd000::/64", R"(at character 5 ("0"), a group has at most four digits)");
        row("1:2:3:4:5:6:7:8:9", R"(at character 17 ("9"), an IPv6 address has only eight groups)");
        row("::ffff:10.0.0.0/112", R"(at character 1 (":"), an IPv4-mapped address must be written as plain IPv4)");
        row("10.0.0.9-10.0.0.1", R"(at character 10 ("1"), the last address comes before the first)");
        row("10.0.0.1-fd00::1", R"(at character 10 ("f"), both ends must be of one family)");
    }

    void reads()
    {
        const QString text = QTest::currentDataTag();
        const RangeResult result = parseRange(text);
        const auto *parsed = std::get_if<ParsedRange>(&result);
        QTEST(parsed != nullptr ? toText(parsed->range) : describe(std::get<RangeError>(result), text), "expected");
    }
};

} // namespace cidrplan

REGISTER_TEST(RangeTest)
#include "RangeTest.moc"
