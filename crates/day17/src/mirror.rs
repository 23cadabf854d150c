//! The mirror images of a cube: its coordinates after x and y, in every order and with every sign.

/// Whether those coordinates descend and none is negative, as in exactly one of the images.
pub fn is_first_image(cube: &[i64]) -> bool {
    cube[2..].is_sorted_by(|a, b| a >= b) && cube[2..].last().is_none_or(|&least| least >= 0)
}

/// Adds each image of a first image to `cubes`, once.
#[inline]
pub fn push_images(first: &[i64], cubes: &mut Vec<Vec<i64>>) {
    let mut cube = first.to_vec();
    loop {
        // Each coordinate that has a sign doubles the images in this order.
        let start = cubes.len();
        cubes.push(cube.clone());
        for axis in (2..cube.len()).filter(|&axis| cube[axis] != 0) {
            for index in start..cubes.len() {
                let mut image = cubes[index].clone();
                image[axis] = -image[axis];
                cubes.push(image);
            }
        }
        if !to_previous_order(&mut cube[2..]) {
            return;
        }
    }
}

/// Rearranges `values` into the order that comes before in a dictionary, unless there is none.
#[inline]
fn to_previous_order(values: &mut [i64]) -> bool {
    // The ascending tail cannot get smaller, so the value before it has to.
    let Some(tail) = (1..values.len()).rfind(|&i| values[i - 1] > values[i]) else { return false };
    let smaller = values[tail..].iter().filter(|&&value| value < values[tail - 1]).count();
    values.swap(tail - 1, tail + smaller - 1);
    values[tail..].reverse();
    true
}
