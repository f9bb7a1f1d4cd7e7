package link

import "sync"

// queues are the tasks that were put aside. Each queue has a goroutine for as long as it has tasks.
type queues struct {
	mu      sync.Mutex
	waiting map[string][]func() // by name; a name is present while its goroutine runs
	running sync.WaitGroup
}

// Aside runs a task after the earlier ones of its queue, while records and other queues go on.
// A queue has no bound: Node limits what it has under way. It is for handlers, and for after Serve.
func (l *Link) Aside(queue string, task func()) {
	q := &l.aside
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting == nil {
		q.waiting = map[string][]func(){}
	}
	tasks, isRunning := q.waiting[queue]
	q.waiting[queue] = append(tasks, task)
	if !isRunning {
		q.running.Go(func() { q.work(queue) })
	}
}

// Wait returns once all tasks that were put aside are done.
func (l *Link) Wait() { l.aside.running.Wait() }

func (q *queues) work(name string) {
	for task := q.take(name); task != nil; task = q.take(name) {
		task()
	}
}

// take gives a queue's next task, or nil as it ends the queue.
func (q *queues) take(name string) func() {
	q.mu.Lock()
	defer q.mu.Unlock()
	tasks := q.waiting[name]
	if len(tasks) == 0 {
		delete(q.waiting, name)
		return nil
	}
	task := tasks[0]
	tasks[0] = nil
	q.waiting[name] = tasks[1:]
	return task
}
