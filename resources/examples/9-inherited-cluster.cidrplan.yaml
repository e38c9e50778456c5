# Kubespray's defaults with Flannel: pods 10.233.64.0/18 make 64 node blocks, and 100 nodes are asked for.
# The /17 around them would swallow the services. Blocks of /25 hold 128 nodes, but each node must rejoin.
# Drop the output of `kubectl get nodes,pods,services -A -o json` on the window to see what is in use;
# docs/inherited-nodes.txt lists 62 nodes to try.
apiVersion: cidrplan/v1
name: An inherited cluster runs out of room
clusters:
  - name: inherited
    installer: kubespray
    version: "1.31"
    cni: flannel
    nodes: [10.20.8.0/24]
    needs: {nodes: 100}
    running: true
