#include "tests/support/Testing.h"

namespace cidrplan {

class ValuesTest : public QObject {
    Q_OBJECT

private slots:
    void numbersReadAsPeopleTypeThem()
    {
        for (const char *text : {"2000", "2,000", "2 000", "2_000"})
            QCOMPARE(parseCount(text), std::optional<Count>(2000));
        for (const char *text : {"2.000", "2,00", "-3", "many", ""})
            QVERIFY2(!parseCount(text), text);
        QCOMPARE(parsePercent("12,5 %"), std::optional(12.5));
        QCOMPARE(parseMaskLength("/25"), std::optional(25));
        QVERIFY(parseVersion("v1.34.3+k3s1") == (Version{1, 34, 3}));
        QVERIFY(parseVersion("1.30") > parseVersion("1.4"));
    }

    void datesReadUnlessAmbiguous()
    {
        for (const char *text : {"2027-06-30", "2027/6/30", "30.06.2027", "30/06/2027", "6/30/2027", "30 June 2027",
                                 "Jun 30, 2027", "2027-06-30T00:00:00Z"})
            QVERIFY2(parseDate(text) == QDate(2027, 6, 30), text);
        QVERIFY(!parseDate("06/07/2027"));
        QVERIFY(!parseDate("2027-02-30"));
    }

    void listsSplitAtAnySeparator()
    {
        QCOMPARE(textsOf(splitItems("10.0.0.0/8; fd00::/8 10.1.0.1 - 10.1.0.9,,", Shape::Ranges)),
                 QStringList({"10.0.0.0/8", "fd00::/8", "10.1.0.1 - 10.1.0.9"}));
        QCOMPARE(textsOf(splitItems("Office VPN, lab", Shape::Names)), QStringList({"Office VPN", "lab"}));
    }

    void keyTableFollowsTheEnum()
    {
        for (int index = 0; index <= static_cast<int>(Key::WaiverUntil); ++index)
            QVERIFY(keyInfo(static_cast<Key>(index)).key == static_cast<Key>(index));
    }

    void renamingCarriesReferences()
    {
        Plan plan =
            readPlan(Text::decode(readBytes(sourcePath("tests/data/released/every-key.cidrplan.yaml")), {}), {});
        renameEntry(plan, plan.clusters()[0].id, "main");
        renameEntry(plan, plan.clusters()[1].id, "cloud");
        renameEntry(plan, plan.networks()[0].id, "VPN");
        QCOMPARE(textsOf(plan.entries(EntryKind::Link)[0].items(Key::LinkClusters)), QStringList({"main", "cloud"}));
        QCOMPARE(plan.networks()[2].text(Key::HeldFor), "cloud");
        QCOMPARE(plan.entries(EntryKind::Waiver)[0].text(Key::WaiverCluster), "main");
        QCOMPARE(plan.entries(EntryKind::Waiver)[0].text(Key::WaiverWith), "VPN");

        removeEntry(plan, plan.clusters()[0].id);
        QCOMPARE(textsOf(plan.entries(EntryKind::Link)[0].items(Key::LinkClusters)), QStringList({"cloud"}));
        QCOMPARE(plan.entries(EntryKind::Waiver)[0].text(Key::WaiverCluster), "main");
    }

    void retypingASubnetKeepsItsZone()
    {
        const Items before{{"10.0.0.0/24", 0, {{"zone", "a"}}}, {"10.0.1.0/24", 0, {{"zone", "b"}}}};
        QCOMPARE(itemsFromText(Key::Nodes, "10.0.1.0/24", before).first().details["zone"], "b");
        QCOMPARE(itemsFromText(Key::Nodes, "10.0.0.0/24, 10.0.2.0/23", before).last().details["zone"], "b");
    }
};

} // namespace cidrplan

REGISTER_TEST(ValuesTest)
#include "ValuesTest.moc"
