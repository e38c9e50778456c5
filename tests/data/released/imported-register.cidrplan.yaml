apiVersion: cidrplan/v1
networks:
  - {name: Platform space, use: pool, ranges: [10.64.0.0/12]}
  - {name: "Shop, web tier", ranges: [10.64.8.0/22], labels: {tenant: Shop}}
  - {name: Guests, ranges: [10.64.8.0/22], domain: visitors}
  - {name: Backbone, ranges: ["fd12:3456::/48"]}
  - {name: shop, ranges: [10.30.0.0/16, 100.66.0.0/16, "2001:db8:30::/56"], cloudNetwork: vpc-11, labels: {id: vpc-11}}
  - {name: vpc-22, ranges: [10.30.0.0/16], cloudNetwork: vpc-22}
  - {name: subnet-a, ranges: [10.30.16.0/20], cloudNetwork: vpc-11, labels: {zone: eu-north-1a}}
  - {name: subnet-b, ranges: ["2001:db8:30:1::/64"], cloudNetwork: vpc-11}
  - {name: Route via 10.20.8.1, use: summary, ranges: [10.0.0.0/8]}
  - {name: Network on ens3, ranges: [10.20.8.0/24]}
  - {name: Route via 10.20.8.2, ranges: [10.77.0.0/16]}
  - {name: Network on docker0, use: host, ranges: [172.17.0.0/16]}
  - {name: Grant, use: pool, ranges: [10.200.0.0/15]}
  - {name: Gateway, ranges: [10.20.8.1]}
  - {name: DHCP, ranges: [10.20.8.100-10.20.8.149]}
  - {name: Data centre, ranges: [10.100.0.0/14]}
  - {name: Home VPN users, ranges: [192.168.0.0/16]}
