package corpus

// Source is golang_source, a deep tree of small objects full of numbers.
type Source struct {
	Tree     SourceNode `json:"tree"`
	Username string     `json:"username"`
}

// SourceNode is a file or directory with statistics of its changes.
type SourceNode struct {
	Name     string       `json:"name"`
	Kids     []SourceNode `json:"kids"`
	CLWeight float64      `json:"cl_weight"`
	Touches  int          `json:"touches"`
	MinT     int64        `json:"min_t"`
	MaxT     int64        `json:"max_t"`
	MeanT    int64        `json:"mean_t"`
}
