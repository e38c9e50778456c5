# Every key of the format.
apiVersion: cidrplan/v1
name: 'Acme "platform"'   # in single quotes

networks:
  - {name: Office VPN, ranges: [10.40.0.0/16], notes: Being retired, labels: {owner: IT, ticket: NET-7}}
  - name: Grant
    use: pool
    ranges:
      - 10.200.0.0/14   # from the network team
      - "fd00:200::/48"
  - {name: Partner lab, domain: partner, ranges: "10.50.0.0/16, 10.51.0.1-10.51.0.9", cloudNetwork: vpc-1, heldFor: [aws]}

clusters:
  # The main one.
  - name: prod
    installer: kubeadm
    version: 1.30
    cni: calico
    allocator: cni
    nodes: [10.20.0.0/24, 'fd00:20::/64']
    pods: 10.200.0.0/16,fd00:200::/56
    services:
    - 10.201.0.0/20
    - fd00:200:0:100::/112
    cniPods: [10.200.0.0/16, fd00:200::/56]
    nodeMask: {ipv4: 24, ipv6: 64}
    cniMask:
      ipv4: 26   # Calico's own
      ipv6: 122
    maxPodsPerNode: 100
    dnsAddresses: 10.201.0.10
    nodeAddresses: [10.20.0.11, "fd00:20::11"]
    apiAddress: 10.20.0.10
    gateways: [10.20.0.1]
    loadBalancers: [10.20.0.200-10.20.0.250]
    loadBalancerMode: l2
    loadBalancerProvider: metallb
    needs: {nodes: 100, surgeNodes: 3, pods: 5000, services: 2000, growthPerYear: 10}
    running: true
    domain: default
    notes: |
      Two lines
      of notes.
    labels:
      owner: platform

  - name: aws
    installer: kops
    installerVersion: 1.34.1
    cloud: {provider: aws, region: eu-west-1, network: vpc-1}
    vpc: [10.50.0.0/16]
    podParent: 10.202.0.0/15
    nodes:
      - {range: 10.50.0.0/19, name: a, zone: eu-west-1a, type: private, id: subnet-1}
      - range: 10.50.32.0/24
        type: utility
    extraServices: [100.72.0.0/20]
    controlPlane: 172.16.0.0/28
    instanceType: m5.large
    instanceLimits: {enis: 3, addressesPerEni: 10, vcpus: 2}
    ipFamily: dual
    joinSubnet: [10.250.0.0/16]
    prefixDelegation: no
    warmIpTarget: 2
    minimumIpTarget: 10
    nodePools:
      - {name: general, nodes: 20, maxPodsPerNode: 60, instanceType: m5.xlarge, zones: [eu-west-1a], pods: [10.202.0.0/20]}

links:
  - {name: Mesh, kind: routed, clusters: [prod, aws], networks: [Partner lab]}

waivers:
  - {rule: network-overlap, cluster: prod, with: Office VPN, range: 10.40.0.0/16, reason: Being retired, until: 2027-06-30}
