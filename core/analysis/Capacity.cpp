#include "core/analysis/Capacity.h"

#include "core/platforms/Cloud.h"
#include "core/platforms/Cni.h"
#include "core/platforms/Kubernetes.h"

namespace cidrplan {
namespace {

bool isLength(int length, Family family)
{
    return Bounds{0, addressBits(family)}.contains(length);
}

std::optional<Count> nodeBlocks(const Cluster &cluster, Family family)
{
    const int mask = cluster.nodeMask[family].length;
    const QList<EffectiveRange> pods = cluster.rangesOf(Key::Pods, family);
    if (pods.isEmpty())
        return std::nullopt;
    const Range &range = pods.first().range;
    if (!isLength(mask, family) || mask < range.length())
        return 0;
    const RangeSet usable = blocksLostToServices(cluster, range).gapsIn(range);
    Count blocks = 0;
    for (const Range &run : usable.ranges())
        blocks = sum(blocks, mask == 0 ? 1 : sum(toCount(run.extent() >> (addressBits(family) - mask)), 1));
    return blocks;
}

/// The addresses in node subnets that the plan gives to something other than a node.
RangeSet addressesNotForNodes(const Cluster &cluster, const Surroundings &surroundings)
{
    const QList<EffectiveRange> nodeAddresses = cluster.rangesOf(Key::NodeAddresses);
    std::vector<Range> taken;
    for (const EffectiveRange &range : cluster.ranges) {
        if (range.role == Role::LoadBalancers || range.role == Role::Gateway)
            taken.push_back(range.range);
        if (range.role == Role::ApiAddress &&
            std::ranges::find(nodeAddresses, range.range, &EffectiveRange::range) == nodeAddresses.end())
            taken.push_back(range.range);
        if (!range.holdsNodes())
            continue;
        for (const NetworkRange &other : surroundings.overlapping(range.range, NetworkUse::Used)) {
            if (!surroundings.isHome(*other.network))
                taken.push_back(other.range);
        }
    }
    return RangeSet(std::move(taken));
}

PerFamily<std::optional<Count>> nodesBySubnets(const Cluster &cluster, const Surroundings &surroundings)
{
    const RangeSet taken = addressesNotForNodes(cluster, surroundings);
    std::vector<Range> named;
    std::ranges::transform(cluster.rangesOf(Key::Gateways), std::back_inserter(named), &EffectiveRange::range);
    const RangeSet gateways(std::move(named));
    PerFamily<std::optional<Count>> result;
    for (const EffectiveRange &subnet : cluster.ranges) {
        if (!subnet.holdsNodes())
            continue;
        const std::optional<Range> hosts = hostAddresses(cluster, subnet.range);
        const Count unnamedGateway = cluster.cloud == nullptr && !gateways.overlaps(subnet.range) ? 1 : 0;
        std::optional<Count> &total = result[subnet.range.family()];
        total = sum(total.value_or(0), hosts ? difference(taken.gapsIn(*hosts).size(), unnamedGateway) : 0);
    }
    // Subnets of a family that the cluster does not use limit nothing, as long as it has others.
    for (const auto &[family, other] : {std::pair(Family::V4, Family::V6), std::pair(Family::V6, Family::V4)}) {
        if (result[other] && !cluster.has(Key::Services, family) && !cluster.has(cluster.podKey(), family))
            result[family].reset();
    }
    return result;
}

std::optional<Count> serviceCapacity(const Cluster &cluster)
{
    const EffectiveRange *primary = cluster.first(Key::Services);
    if (primary == nullptr)
        return std::nullopt;
    QList<EffectiveRange> ranges{*primary};
    if (cluster.version >= kubernetes::stableServiceCidrs)
        ranges += cluster.rangesOf(Key::ExtraServices, primary->range.family());
    std::ranges::sort(ranges, {}, &EffectiveRange::range);
    Count total = 0;
    std::optional<Range> counted;
    for (const EffectiveRange &range : ranges) {
        if (counted && counted->contains(range.range))
            continue;
        total = sum(total, servicesIn(cluster, range.range));
        counted = range.range;
    }
    return total;
}

void settleTotals(const Cluster &cluster, Capacity &capacity)
{
    capacity.nodesByPodRange = leastKnown(capacity.nodesByPodFamily.v4, capacity.nodesByPodFamily.v6);
    capacity.nodesByNodeRange = leastKnown(capacity.nodesByNodeFamily.v4, capacity.nodesByNodeFamily.v6);
    capacity.nodes = leastKnown(capacity.nodesByPodRange, capacity.nodesByNodeRange);
    if (!capacity.nodes)
        return;
    capacity.limitedBy = capacity.nodes == capacity.nodesByPodRange ? *roleOf(cluster.podKey()) : Role::Nodes;
    capacity.pods = product(*capacity.nodes, capacity.podsPerLargestNode);
}

} // namespace

QString Capacity::sentence() const
{
    if (!nodes)
        return u"holds an unknown number of nodes"_s;
    return compose(u"holds %1, limited by the %2 range", counted(*nodes, u"node"),
                   limitedBy == Role::Nodes ? u"node"_s : u"pod"_s);
}

Capacity computeCapacity(const Cluster &cluster, const Surroundings &surroundings)
{
    Capacity capacity;
    const std::optional<Count> perBlock =
        leastKnown(podsPerBlock(cluster, Family::V4), podsPerBlock(cluster, Family::V6));
    capacity.podsPerNode = *leastKnown(perBlock, std::ranges::min(cluster.podLimits, {}, &PodLimit::pods).pods);
    capacity.podsPerLargestNode = *leastKnown(perBlock, cluster.mostPodsPerNode());
    capacity.nodesByNodeFamily = nodesBySubnets(cluster, surroundings);
    for (const Family family : bothFamilies) {
        capacity.nodesByPodFamily[family] = nodesByPods(cluster, family);
        if (cluster.cutsNodeBlocks && cluster.allocator != Allocator::Kubernetes)
            capacity.idleBlocksByFamily[family] = nodeBlocks(cluster, family);
    }
    capacity.services = serviceCapacity(cluster);
    settleTotals(cluster, capacity);
    return capacity;
}

std::optional<Count> nodesByPods(const Cluster &cluster, Family family)
{
    if (cluster.allocator == Allocator::Kubernetes)
        return nodeBlocks(cluster, family);
    if (cluster.allocator != Allocator::Cni)
        return std::nullopt;
    std::optional<Count> total;
    for (const EffectiveRange &pods : cluster.rangesOf(cluster.podKey(), family)) {
        if (const std::optional<Count> nodes = cluster.cni->nodesIn(cluster, pods.range))
            total = sum(total.value_or(0), *nodes);
    }
    return total;
}

std::optional<Count> podsPerBlock(const Cluster &cluster, Family family)
{
    const std::optional<Mask> block = cluster.podBlock(family);
    if (!block || !isLength(block->length, family) || !cluster.has(cluster.podKey(), family))
        return std::nullopt;
    return cluster.cni->podsPerNode(cluster, family, block->length);
}

std::optional<Count> sharedPoolSize(const Cluster &cluster, Family family)
{
    if (cluster.allocator != Allocator::Cni || !cluster.cni->facts.sharesPool)
        return std::nullopt;
    Count total = 0;
    for (const EffectiveRange &pods : cluster.rangesOf(cluster.podKey(), family))
        total = sum(total, cluster.cni->poolSize(pods.range));
    return total;
}

Count servicesIn(const Cluster &cluster, const Range &range)
{
    if (range.family() == Family::V4)
        return difference(range.size(), 2);
    const bool bitmap = cluster.version < kubernetes::largeServiceRanges;
    return difference(powerOfTwo(std::min(range.hostBits(), bitmap ? kubernetes::usedIpv6BitmapHostBits : 128)), 1);
}

std::optional<Range> hostAddresses(const Cluster &cluster, const Range &subnet)
{
    // Point-to-point subnets have no network or broadcast address.
    if (cluster.cloud == nullptr && subnet.hostBits() <= 1)
        return subnet;
    const unsigned atStart = cluster.cloud != nullptr ? cluster.cloud->keptAtStart : 1;
    const unsigned broadcast = subnet.family() == Family::V4 ? 1 : 0;
    const unsigned atEnd = cluster.cloud != nullptr ? cluster.cloud->keptAtEnd : broadcast;
    if (subnet.extent() < atStart + atEnd)
        return std::nullopt;
    return Range{subnet.first + atStart, subnet.last - atEnd};
}

RangeSet blocksLostToServices(const Cluster &cluster, const Range &pods)
{
    const int mask = std::clamp(cluster.nodeMask[pods.family()].length, 0, addressBits(pods.family()));
    std::vector<Range> lost;
    for (const EffectiveRange &services : cluster.rangesOf(Key::Services)) {
        if (const std::optional<Range> shared = services.range.intersection(pods))
            lost.push_back({Range::prefix(shared->first, mask).first, Range::prefix(shared->last, mask).last});
    }
    return RangeSet(std::move(lost));
}

std::optional<Count> leastKnown(std::optional<Count> left, std::optional<Count> right)
{
    return left && right ? std::min(left, right) : std::max(left, right);
}

} // namespace cidrplan
