# Jobs are queued (ADR-1).
