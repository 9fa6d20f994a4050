# The lab environment under Tilt. Start it with `npm start -- tilt up`, or `tilt up` inside `scalelab shell`.
#
#   tilt up                        the hello app
#   tilt up -- observability       and metrics-server
#   tilt up -- --lab 05-scale-it   what that lab needs

config.define_string_list('profiles', args=True, usage='profiles from tilt/profiles.yaml')
config.define_string('lab', usage='deploy what this lab needs')
chosen = config.parse()

# A context's name proves nothing, so `tilt-plan` below also checks that the kubeconfig is one that scalelab wrote.
if k8s_context() != 'scalelab':
    fail('This is not a scalelab cluster, so nothing was deployed. Start Tilt with: npm start -- tilt up')
allow_k8s_contexts('scalelab')

# Tilt gives its commands a copy of the kubeconfig, which scalelab would not recognise as its own.
ours = {'KUBECONFIG': os.getenv('KUBECONFIG', '')}
scalelab = ['node', os.path.abspath('dist/scalelab.js')]

profiles = read_yaml('tilt/profiles.yaml')
names = ['default'] + chosen.get('profiles', [])
for name in names:
    if name not in profiles:
        fail('There is no profile "%s". Choose from: %s' % (name, ', '.join(profiles.keys())))

lab = decode_json(local(
    scalelab + ['tilt-plan', chosen.get('lab') or profiles['default']['app']],
    env=ours, quiet=True, echo_off=True,
))

addons = {addon: True for name in names for addon in profiles[name].get('addons', [])}
addons.update({addon: True for addon in lab['addons'] if chosen.get('lab')})
for addon in addons:
    k8s_yaml('tilt/%s.yaml' % addon)
    k8s_resource(addon, labels='cluster')

def in_namespace(manifest):
    manifest['metadata'].setdefault('namespace', lab['namespace'])
    return manifest

if lab['app']:
    app = [in_namespace(manifest) for manifest in read_yaml_stream(lab['app'])]
    k8s_yaml(encode_yaml_stream(app))
    for manifest in app:
        if manifest['kind'] in ('Deployment', 'StatefulSet'):
            k8s_resource(manifest['metadata']['name'], labels='lab')

def button(name, command):
    local_resource(name, command, env=ours, labels='actions', auto_init=False, trigger_mode=TRIGGER_MODE_MANUAL, allow_parallel=True)

if lab['load']:
    button('start-load', ['sh', lab['load'], '90'])
    button('stop-load', ['sh', lab['load'], 'stop'])
button('test-lab', scalelab + ['test', lab['dir']])

local_resource('lint', scalelab + ['lint', lab['dir']], deps=lab['dir'], labels='source', allow_parallel=True)

# `up` loads the program into kind's node when it has changed, and new pods then run it.
if os.path.exists('scripts/ready.js'):
    local_resource(
        'workload',
        'node scripts/ready.js && node dist/scalelab.js up && kubectl rollout restart deployment',
        env=ours, deps='workload', labels='source', auto_init=False,
    )
