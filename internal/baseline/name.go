package baseline

// DefaultFile is where a baseline is written if nothing names one.
const DefaultFile = ".adrvet-baseline.json"
