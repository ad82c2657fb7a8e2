# bash completion for fxbake, from `fxbake init --describe bash`.
_fxbake() {
    local current=$2 previous=$3 command= flags= words= files= word
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == [a-z]* && $word != auto && $word != baseline && $word != avx* ]] && command=$word && break
    done
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
    case $command in
    bake)
        flags=' --output --force --dry-run --watch --stamp --depfile --set --channel --invert --threshold --bits --format --gamma-chunk --mipmaps --write --dir --name --engine --spread --inside --border --pad --masks --scale --size --cells --kind --period --octaves --lacunarity --gain --fractal --warp --seed --grain --contrast --range --frames --time-period --space --direction --shape --center --axis --curve --layers --origin --origin-mask --keys --times --pace --r --g --b --a --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --channel) words='auto alpha luma r g b' ;;
        --threshold) words='auto' ;;
        --bits) words='8 16 half float 32' ;;
        --format) words='png exr ktx2 auto' ;;
        --engine) words='auto unity godot unreal none' ;;
        --spread) words='auto' ;;
        --inside) words='low high' ;;
        --border) words='empty extend wrap' ;;
        --kind) words='perlin simplex value cellular white' ;;
        --fractal) words='fbm billow ridged' ;;
        --range) words='stretch equalize raw' ;;
        --space) words='auto uv object' ;;
        --direction) words='up down left right' ;;
        --shape) words='linear radial angular' ;;
        --axis) words='x y z' ;;
        --curve) words='linear smoothstep ease-in ease-out ease-in-out breathe' ;;
        --pace) words='auto even raw' ;;
        --r) words='zero one' ;;
        --g) words='zero one' ;;
        --b) words='zero one' ;;
        --a) words='zero one' ;;
        --threads) words='auto' ;;
        bake) words=$("$1" init 2>/dev/null | cut -d ' ' -f 1) files=yes ;;
        esac
        ;;
    sdf)
        flags=' --output --force --dry-run --watch --stamp --depfile --set --spread --inside --border --pad --masks --scale --size --cells --channel --invert --threshold --bits --format --gamma-chunk --mipmaps --write --dir --name --engine --kind --period --octaves --lacunarity --gain --fractal --warp --seed --grain --contrast --range --frames --time-period --space --direction --shape --center --axis --curve --layers --origin --origin-mask --keys --times --pace --r --g --b --a --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --spread) words='auto' ;;
        --inside) words='low high' ;;
        --border) words='empty extend wrap' ;;
        --channel) words='auto alpha luma r g b' ;;
        --threshold) words='auto' ;;
        --bits) words='8 16 half float 32' ;;
        --format) words='png exr ktx2 auto' ;;
        --engine) words='auto unity godot unreal none' ;;
        --kind) words='perlin simplex value cellular white' ;;
        --fractal) words='fbm billow ridged' ;;
        --range) words='stretch equalize raw' ;;
        --space) words='auto uv object' ;;
        --direction) words='up down left right' ;;
        --shape) words='linear radial angular' ;;
        --axis) words='x y z' ;;
        --curve) words='linear smoothstep ease-in ease-out ease-in-out breathe' ;;
        --pace) words='auto even raw' ;;
        --r) words='zero one' ;;
        --g) words='zero one' ;;
        --b) words='zero one' ;;
        --a) words='zero one' ;;
        --threads) words='auto' ;;
        esac
        ;;
    noise)
        flags=' --output --force --dry-run --watch --stamp --depfile --set --kind --size --period --octaves --lacunarity --gain --fractal --warp --seed --grain --contrast --range --frames --time-period --space --channel --invert --threshold --bits --format --gamma-chunk --mipmaps --write --dir --name --engine --spread --inside --border --pad --masks --scale --cells --direction --shape --center --axis --curve --layers --origin --origin-mask --keys --times --pace --r --g --b --a --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --kind) words='perlin simplex value cellular white' ;;
        --fractal) words='fbm billow ridged' ;;
        --range) words='stretch equalize raw' ;;
        --space) words='auto uv object' ;;
        --channel) words='auto alpha luma r g b' ;;
        --threshold) words='auto' ;;
        --bits) words='8 16 half float 32' ;;
        --format) words='png exr ktx2 auto' ;;
        --engine) words='auto unity godot unreal none' ;;
        --spread) words='auto' ;;
        --inside) words='low high' ;;
        --border) words='empty extend wrap' ;;
        --direction) words='up down left right' ;;
        --shape) words='linear radial angular' ;;
        --axis) words='x y z' ;;
        --curve) words='linear smoothstep ease-in ease-out ease-in-out breathe' ;;
        --pace) words='auto even raw' ;;
        --r) words='zero one' ;;
        --g) words='zero one' ;;
        --b) words='zero one' ;;
        --a) words='zero one' ;;
        --threads) words='auto' ;;
        esac
        ;;
    height)
        flags=' --output --force --dry-run --watch --stamp --depfile --set --direction --shape --center --axis --curve --scale --size --cells --channel --invert --threshold --bits --format --gamma-chunk --mipmaps --write --dir --name --engine --spread --inside --border --pad --masks --kind --period --octaves --lacunarity --gain --fractal --warp --seed --grain --contrast --range --frames --time-period --space --layers --origin --origin-mask --keys --times --pace --r --g --b --a --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --direction) words='up down left right' ;;
        --shape) words='linear radial angular' ;;
        --axis) words='x y z' ;;
        --curve) words='linear smoothstep ease-in ease-out ease-in-out breathe' ;;
        --channel) words='auto alpha luma r g b' ;;
        --threshold) words='auto' ;;
        --bits) words='8 16 half float 32' ;;
        --format) words='png exr ktx2 auto' ;;
        --engine) words='auto unity godot unreal none' ;;
        --spread) words='auto' ;;
        --inside) words='low high' ;;
        --border) words='empty extend wrap' ;;
        --kind) words='perlin simplex value cellular white' ;;
        --fractal) words='fbm billow ridged' ;;
        --range) words='stretch equalize raw' ;;
        --space) words='auto uv object' ;;
        --pace) words='auto even raw' ;;
        --r) words='zero one' ;;
        --g) words='zero one' ;;
        --b) words='zero one' ;;
        --a) words='zero one' ;;
        --threads) words='auto' ;;
        esac
        ;;
    dissolve)
        flags=' --output --force --dry-run --watch --stamp --depfile --set --layers --origin --origin-mask --keys --times --pace --scale --size --cells --channel --invert --threshold --bits --format --gamma-chunk --mipmaps --write --dir --name --engine --spread --inside --border --pad --masks --kind --period --octaves --lacunarity --gain --fractal --warp --seed --grain --contrast --range --frames --time-period --space --direction --shape --center --axis --curve --r --g --b --a --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --pace) words='auto even raw' ;;
        --channel) words='auto alpha luma r g b' ;;
        --threshold) words='auto' ;;
        --bits) words='8 16 half float 32' ;;
        --format) words='png exr ktx2 auto' ;;
        --engine) words='auto unity godot unreal none' ;;
        --spread) words='auto' ;;
        --inside) words='low high' ;;
        --border) words='empty extend wrap' ;;
        --kind) words='perlin simplex value cellular white' ;;
        --fractal) words='fbm billow ridged' ;;
        --range) words='stretch equalize raw' ;;
        --space) words='auto uv object' ;;
        --direction) words='up down left right' ;;
        --shape) words='linear radial angular' ;;
        --axis) words='x y z' ;;
        --curve) words='linear smoothstep ease-in ease-out ease-in-out breathe' ;;
        --r) words='zero one' ;;
        --g) words='zero one' ;;
        --b) words='zero one' ;;
        --a) words='zero one' ;;
        --threads) words='auto' ;;
        esac
        ;;
    inspect)
        flags=' --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --threads) words='auto' ;;
        esac
        ;;
    init)
        flags=' --output --force --describe --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --describe) words='schema bash commands keys' ;;
        --threads) words='auto' ;;
        init) words=$("$1" init 2>/dev/null | cut -d ' ' -f 1) files=yes ;;
        esac
        ;;
    *)
        flags=' --threads --isa --json --quiet --verbose --help --version'
        case $previous in
        --threads) words='auto' ;;
        *) words='bake sdf noise height dissolve inspect init' ;;
        esac
        ;;
    esac
    [[ $current == -* ]] && words=$flags files=
    mapfile -t COMPREPLY < <(compgen -W "$words" ${files:+-f} -- "$current")
}
complete -o default -o filenames -F _fxbake fxbake
