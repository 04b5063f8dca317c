apiVersion: v1
type: postrenderer/v1
name: stackstamp
version: 0.4.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/bin/stackstamp
    - os: windows
      command: ${HELM_PLUGIN_DIR}\bin\stackstamp.exe
  # Helm expands no variables in a hook's arguments, so a shell has to.
  platformHooks:
    install:
      - command: sh
        args: [-c, 'sh "$HELM_PLUGIN_DIR/scripts/plugin-hook"']
      - os: windows
        command: powershell
        args: [-NoProfile, -ExecutionPolicy, Bypass, -Command, '& (Join-Path $env:HELM_PLUGIN_DIR scripts/plugin-hook.ps1)']
    update:
      - command: sh
        args: [-c, 'sh "$HELM_PLUGIN_DIR/scripts/plugin-hook"']
      - os: windows
        command: powershell
        args: [-NoProfile, -ExecutionPolicy, Bypass, -Command, '& (Join-Path $env:HELM_PLUGIN_DIR scripts/plugin-hook.ps1)']
