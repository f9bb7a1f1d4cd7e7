package api

// CodeCancelled ends long work that POST cancel stopped.
const CodeCancelled = "CANCELLED"

// Progress is the reply of GET progress, for a job whose result is a T.
type Progress[T any] struct {
	Reply
	Done    int64 `json:"done"`
	Total   int64 `json:"total"`             // 0 until the work is known
	Waiting bool  `json:"waiting,omitempty"` // for other work of its kind to end
	Result  *T    `json:"result,omitempty"`  // an export's once it has finished; an experiment's so far
}
