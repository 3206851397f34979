name: adrvet
description: Check decision records, and the ADR-N citations of them in code.
branding:
  icon: check-square
  color: blue

inputs:
  base:
    description: The git revision to compare with. By default, the default branch.
    default: ""
  strict:
    description: Whether warnings fail the job too.
    default: "false"
  args:
    description: More arguments for adrvet check, split at white space.
    default: ""
  working-directory:
    description: The folder to run in.
    default: "."
  check:
    description: Whether to run adrvet check. Either way, later steps have adrvet on the PATH.
    default: "true"

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build adrvet
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/adrvet/" ./cmd/adrvet
        echo "$RUNNER_TEMP/adrvet" >>"$GITHUB_PATH"
    - name: Run adrvet check
      if: inputs.check != 'false'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs arrive as variables, so that the shell never reads one as code.
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
        ARGS: ${{ inputs.args }}
      run: |
        read -rd '' -a args <<<"$ARGS" || true
        adrvet check --format github --base="$BASE" --strict="$STRICT" "${args[@]}"
