# kOps derives pods 100.96.0.0/11, but an untouched Weave numbers them from 10.32.0.0/12.
# Take out cniPods, and the export sets IPALLOC_RANGE to the pod range.
apiVersion: cidrplan/v1
name: "Weave: the CNI gets the pod range"
networks:
  - {name: Office VPN, ranges: [10.40.0.0/16]}
clusters:
  - name: legacy
    installer: kops
    version: "1.22"
    cni: weave
    cniPods: default
    nodes:
      - {range: 172.20.32.0/19, zone: eu-west-1a, type: public}
