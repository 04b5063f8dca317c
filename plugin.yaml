apiVersion: v1
type: postrenderer/v1
name: stackstamp
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/bin/stackstamp
  platformHooks:
    install:
      - command: sh
        args: ["${HELM_PLUGIN_DIR}/scripts/plugin-hook"]
    update:
      - command: sh
        args: ["${HELM_PLUGIN_DIR}/scripts/plugin-hook"]
