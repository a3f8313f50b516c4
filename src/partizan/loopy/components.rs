//! The strongly connected components of a graph, by Tarjan's method.

/// Each comes after all those that it can reach.
pub(super) fn components<I: Iterator<Item = usize>>(
    order: usize,
    successors: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    const DONE: usize = usize::MAX;
    // For each vertex that was visited, the lowest place in `open` that it is known to reach.
    let mut lowest: Vec<Option<usize>> = vec![None; order];
    let (mut components, mut open, mut line) = (Vec::new(), Vec::new(), Vec::new());
    for root in 0..order {
        let mut next = Some(root);
        loop {
            if let Some(vertex) = next.filter(|&vertex| lowest[vertex].is_none()) {
                lowest[vertex] = Some(open.len());
                line.push((vertex, open.len(), successors(vertex)));
                open.push(vertex);
            }
            let Some((vertex, place, untried)) = line.last_mut() else { break };
            if let Some(next) = next {
                lowest[*vertex] = lowest[*vertex].min(lowest[next]);
            }
            next = untried.next();
            if next.is_none() {
                if lowest[*vertex] == Some(*place) {
                    let component = open.split_off(*place);
                    for &member in &component {
                        lowest[member] = Some(DONE);
                    }
                    components.push(component);
                }
                next = line.pop().map(|(vertex, ..)| vertex);
            }
        }
    }
    components
}
