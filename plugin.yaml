apiVersion: v1
type: postrenderer/v1
name: stackstamp
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/bin/stackstamp
  # Helm expands no variables in a hook's arguments, so a shell has to.
  platformHooks:
    install:
      - command: sh
        args: [-c, 'sh "$HELM_PLUGIN_DIR/scripts/plugin-hook"']
    update:
      - command: sh
        args: [-c, 'sh "$HELM_PLUGIN_DIR/scripts/plugin-hook"']
