export const NODE_ADDRESS = "10.200.0.1";
export const CNI_PLUGINS = "/usr/lib/cni";
export const PAUSE = "localhost/pause:test";

export const NETWORK = {
  cniVersion: "1.0.0",
  name: "test",
  plugins: [
    { type: "ptp", ipam: { type: "host-local", subnet: "10.201.0.0/24", routes: [{ dst: "0.0.0.0/0" }] } },
  ],
};

export const containerdConfig = (folder: string) => `
version = 2
root = "${folder}/containerd"
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs"]

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${PAUSE}"
disable_cgroup = true
disable_apparmor = true
restrict_oom_score_adj = true
cni = { bin_dir = "${CNI_PLUGINS}", conf_dir = "${folder}/cni" }

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
options = { BinaryName = "${folder}/runc" }
`;

export const kubeletConfig = {
  apiVersion: "kubelet.config.k8s.io/v1beta1",
  kind: "KubeletConfiguration",
  containerRuntimeEndpoint: "unix:///run/containerd/containerd.sock",
  authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
  authorization: { mode: "AlwaysAllow" },
  // It goes on without what it may not do, such as raising its own limits.
  featureGates: { KubeletInUserNamespace: true },
  cgroupsPerQOS: false,
  enforceNodeAllocatable: [],
  failCgroupV1: false,
  failSwapOn: false,
  makeIPTablesUtilChains: false,
  resolvConf: "",
  // It makes this folder, which is under /usr unless it is moved.
  volumePluginDir: "/var/lib/volume-plugins",
  // However full the machine's disk is, it keeps its pods and its images.
  evictionHard: { "nodefs.available": "1Mi" },
  imageGCHighThresholdPercent: 100,
};
