# Add to .gitlab-ci.yml, and set the variable ADRVET_URL to the git URL of your copy of adrvet.
adrvet:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH # a merge request is compared with this branch's report
  variables:
    GIT_DEPTH: 0 # frozen records are compared with the base
  before_script:
    - git clone --depth 1 "$ADRVET_URL" /tmp/adrvet
    - go -C /tmp/adrvet install ./cmd/adrvet
  script:
    - adrvet sync --base "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}"
    - adrvet check --base "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}" --format gitlab >gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
