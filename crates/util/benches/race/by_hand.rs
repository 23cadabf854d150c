//! The loops that a solver writes for speed. These loops trust the input, and check no number for
//! overflow.

/// Every integer of a text that ends with a line end.
pub fn integers(text: &str) -> Vec<i64> {
    let mut all = Vec::with_capacity(text.len() / 3);
    let (mut size, mut sign, mut has_digits) = (0, 1, false);
    for byte in text.bytes() {
        if byte.is_ascii_digit() {
            size = size * 10 + i64::from(byte - b'0');
            has_digits = true;
        } else {
            if has_digits {
                all.push(sign * size);
            }
            (size, has_digits) = (0, false);
            sign = if byte == b'-' { -1 } else { 1 };
        }
    }
    all
}

/// The characters of a map, without the line ends.
pub fn characters(text: &str) -> Vec<char> {
    let mut all = Vec::with_capacity(text.len());
    for line in text.lines() {
        all.extend(line.bytes().map(char::from));
    }
    all
}

const BORDER: u8 = 0;

/// A square map in one `Vec`, with a border that saves testing for the edges.
pub struct Map {
    cells: Vec<u8>,
    stride: usize,
}

impl Map {
    pub fn new(text: &str) -> Self {
        let stride = text.lines().count() + 2;
        let mut cells = vec![BORDER; stride * stride];
        for (row, line) in cells.chunks_mut(stride).skip(1).zip(text.lines()) {
            row[1..stride - 1].copy_from_slice(line.as_bytes());
        }
        Self { cells, stride }
    }

    fn top_left(&self) -> usize {
        self.stride + 1
    }

    fn bottom_right(&self) -> usize {
        self.cells.len() - self.stride - 2
    }

    fn around(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at - 1, at + 1, at + self.stride]
    }

    /// How many cells have exactly three walls among their eight neighbours.
    pub fn beside_three_walls(&self) -> usize {
        let walls = |at: usize| {
            let (up, down) = (at - self.stride, at + self.stride);
            let around = [up - 1, up, up + 1, at - 1, at + 1, down - 1, down, down + 1];
            around.iter().filter(|&&near| self.cells[near] == b'#').count()
        };
        let places = self.top_left()..self.bottom_right() + 1;
        places.filter(|&at| self.cells[at] != BORDER && walls(at) == 3).count()
    }

    /// The sum of the distances from the top left to each cell that can be reached.
    pub fn total_distance(&self) -> usize {
        let mut steps = vec![u32::MAX; self.cells.len()];
        steps[self.top_left()] = 0;
        let (mut queue, mut done, mut total) = (vec![self.top_left()], 0, 0);
        while done < queue.len() {
            let from = queue[done];
            done += 1;
            total += steps[from] as usize;
            for to in self.around(from) {
                if self.cells[to] == b'.' && steps[to] == u32::MAX {
                    steps[to] = steps[from] + 1;
                    queue.push(to);
                }
            }
        }
        total
    }

    /// The cheapest way from corner to corner, where a digit is the cost of entering its cell. The
    /// first offer for such a cell is the best, so each cell waits only once.
    pub fn cheapest(&self) -> usize {
        let mut unvisited = self.cells.clone();
        let mut ring: [Vec<usize>; 10] = Default::default();
        ring[0].push(self.top_left());
        unvisited[self.top_left()] = BORDER;
        let mut total = 0;
        loop {
            while let Some(from) = ring[total % 10].pop() {
                if from == self.bottom_right() {
                    return total;
                }
                for to in self.around(from) {
                    if unvisited[to] != BORDER {
                        ring[(total + usize::from(unvisited[to] - b'0')) % 10].push(to);
                        unvisited[to] = BORDER;
                    }
                }
            }
            total += 1;
        }
    }

    /// The sum of area times perimeter over the regions of equal cells.
    pub fn fence_price(&self) -> usize {
        let mut is_done: Vec<bool> = self.cells.iter().map(|&cell| cell == BORDER).collect();
        let (mut stack, mut price) = (Vec::new(), 0);
        for start in 0..self.cells.len() {
            if is_done[start] {
                continue;
            }
            is_done[start] = true;
            stack.push(start);
            let (mut area, mut perimeter) = (0, 0);
            while let Some(from) = stack.pop() {
                area += 1;
                for to in self.around(from) {
                    if self.cells[to] != self.cells[from] {
                        perimeter += 1;
                    } else if !is_done[to] {
                        is_done[to] = true;
                        stack.push(to);
                    }
                }
            }
            price += area * perimeter;
        }
        price
    }
}
