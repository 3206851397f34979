name: adrvet
description: Check decision records, and the ADR-N citations of them in code.
branding:
  icon: check-square
  color: blue

inputs:
  base:
    description: The git revision to compare with. By default, the one that suits the event.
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
    description: Whether to run adrvet sync and adrvet check. Either way, later steps have adrvet on the PATH.
    default: "true"
  review:
    description: Whether to write adrvet review to the job summary, when check runs.
    default: "true"

runs:
  using: composite
  steps:
    - name: Look for Go
      id: go
      shell: bash
      run: command -v go || echo missing=true >>"$GITHUB_OUTPUT"
    # This changes the PATH of later steps, so it is only for a job that has no Go.
    - if: steps.go.outputs.missing == 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build adrvet
      shell: bash
      # For this step alone. If the job's Go is too old, it fetches a newer one, outside the job's caches.
      env:
        GOTOOLCHAIN: auto
        GOMODCACHE: ${{ runner.temp }}/adrvet-modules
        GOCACHE: ${{ runner.temp }}/adrvet-build
        GOFLAGS: -buildvcs=false -modcacherw
        GOWORK: "off"
        CGO_ENABLED: "0"
      run: |
        unset GOOS GOARCH GOEXPERIMENT
        go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/adrvet/" ./cmd/adrvet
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
        REVIEW: ${{ inputs.review }}
        PR_HEAD: ${{ github.event.pull_request.head.sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        BASE=${BASE:-$(bash "$GITHUB_ACTION_PATH/scripts/action-base")}
        read -rd '' -a args <<<"$ARGS" || true
        # If an upstream is then missing, the check fails. For a fault in adr.yaml, it also gives the annotation.
        adrvet sync --base="$BASE" || true
        if [[ $REVIEW != false ]]; then
          bash "$GITHUB_ACTION_PATH/scripts/action-review" --base="$BASE" "${args[@]}"
        fi
        adrvet check --format github --base="$BASE" --strict="$STRICT" "${args[@]}"
