//! Putting definitions in an order in which each comes after those that it uses.

/// The strongly connected components of a graph, each after those that it has edges to, and whether
/// each has a cycle. This is Kosaraju's algorithm, with its stacks on the heap.
pub(super) fn components(edges: &[Vec<usize>]) -> Vec<(Vec<usize>, bool)> {
    let mut reversed = vec![vec![]; edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        for &to in targets {
            reversed[to].push(from);
        }
    }
    let (mut seen, mut order) = (vec![false; edges.len()], Vec::new());
    for start in (0..edges.len()).rev() {
        order.extend(finished(&reversed, start, &mut seen));
    }
    seen.fill(false);
    let found = order.into_iter().rev().map(|start| finished(edges, start, &mut seen));
    let with_cycle = |nodes: Vec<usize>| {
        let is_cycle = nodes.len() > 1 || edges[nodes[0]].contains(&nodes[0]);
        (nodes, is_cycle)
    };
    found.filter(|nodes| !nodes.is_empty()).map(with_cycle).collect()
}

/// The unseen nodes that `start` reaches, in the order in which a depth-first search leaves them.
fn finished(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let (mut order, mut stack) = (Vec::new(), vec![(start, false)]);
    while let Some((node, is_leaving)) = stack.pop() {
        if is_leaving {
            order.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(edges[node].iter().map(|&next| (next, false)));
        }
    }
    order
}
