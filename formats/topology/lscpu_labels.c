/* The translations of lscpu's labels. See lscpu_labels.h. */
#include "formats/topology/lscpu_labels.h"

enum {
    MAX_LABEL_LENGTH = 96
};

static const struct {
    lscpu_label_t label;
    const char *spellings; /* separated by | */
} labels[] = {
    {LABEL_CPUS, "CPU(s)|Počet CPU|CPU'er|Processeur(s)|CPU(-a)|CPU|CPU's|CPU(er)|İşlemciler|"
                 "Процесори"},
    {LABEL_ONLINE,
     "On-line CPU(s) list|Seznam zapnutých CPU|Tilkoblet cpu(er) liste|"
     "Liste der Online-CPU(s)|Lista de la(s) CPU(s) en línea|Liste de processeur(s) en ligne|"
     "Popis online CPU-a|オンラインになっている CPU のリスト|Online CPU's-lijst|"
     "Lista aktywnych CPU|Lista das CPUs online|Lista de CPU(s) on-line|"
     "Lista över aktiva CPU(er)|Çevrimiçi işlemci(ler) listesi|"
     "Список робочих ЦП|Danh sách CPU trực tuyến|在线 CPU 列表"},
    {LABEL_THREADS,
     "Thread(s) per core|Vláken na jádro|Tråde per kerne|Thread(s) pro Kern|"
     "Hilo(s) de procesamiento por núcleo|Core bakoitzeko hari kopurua|Thread(s) par cœur|"
     "Dretva po jezgri|Thread(s) setiap inti|コアあたりのスレッド数|Draden per kern|"
     "Wątków na rdzeń|Tópicos por núcleo|Thread(s) per núcleo|Tråd(ar) per kärna|"
     "Çekirdek başına iş parçacığı|Потоків на ядро|"
     "Số tuyến mỗi lõi|每个核的线程数|每核心執行緒數|"
     "Потоков на ядро|Thread(s) por núcleo"},
    {LABEL_CORES,
     "Core(s) per socket|Jader na patici|Kerner per sokkel|Kern(e) pro Sockel|"
     "Núcleo(s) por «socket»|Socket bakoitzeko core kopurua|Cœur(s) par socket|"
     "Jezgra po podnožju|Inti setiap soket|ソケットあたりのコア数|Kernen per voet|"
     "Rdzeni na gniazdo|Núcleos por socket|Núcleo(s) por soquete|Ядер на сокет|"
     "Kärn(or) per uttag|Soket başına çekirdek|Số lõi mỗi đế cắm|"
     "每个座的核数|每通訊端核心數|Core(s) per cluster|Jader na klastr|"
     "Kern(e) pro Cluster|Núcleo(s) por «cluster»|Cœur(s) par cluster|"
     "Jezgr(a/e) po klasteru|Rdzeni na klaster|Núcleos por cluster|Núcleo(s) por cluster|"
     "Ядер на кластер|Kern(e) pro Socket"},
    {LABEL_SOCKETS, "Socket(s)|Patic|Sokler|Sockel|«Socket(s)»|CPU podnožja|ソケット数|CPU-voeten|"
                    "Gniazd|Sockets|Soquete(s)|Сокетов|Uttag|Soket(ler)|Сокети|Số đế cắm|"
                    "座|CPU socket(s)|Socket(s) de CPU"},
    {LABEL_CLUSTERS, "Cluster(s)|Klastrů|Cluster|«Cluster(s)»|Klaster(i)|Klastrów|Кластери"},
    {LABEL_MODEL_NAME,
     "Model name|Název modelu|Modelnavn|Modellname|Nombre del modelo|Mallinimi|Nom de modèle|"
     "Ime modela|モデル名|Modelnaam|Nazwa modelu|Nome do modelo|Имя модели|"
     "Modellnamn|Modem ismi|Назва моделі|Tên mô hình|型号名称"},
    {LABEL_BOOKS, "Socket(s) per book|Book(s) per drawer|Book(s)|Drawer(s)"},
    {LABEL_VENDOR, "Vendor ID"},
    {LABEL_FAMILY, "CPU family"},
    {LABEL_MODEL, "Model"},
    {LABEL_BOGOMIPS, "BogoMIPS"},
};

static bool is_peak_clock(span_t label)
{
    return span_has(label, "MHz|frequenz|МГц") &&
           span_has(label, "max|máx|maks|最大|Макс|yüksek|tối đa");
}

lscpu_label_t lscpu_label(span_t label)
{
    if (span_length(label) >= MAX_LABEL_LENGTH)
        return LABEL_UNKNOWN;
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++)
        if (span_is(label, labels[i].spellings, NULL))
            return labels[i].label;

    /* Every translation keeps these words. */
    if (span_has(label, "NUMA"))
        return span_has(label, "%d") ? LABEL_NODE_CPUS : LABEL_NODES;
    if (span_has(label, "L2") && !span_has(label, "L2i"))
        return LABEL_L2;
    if (span_has(label, "L3"))
        return LABEL_L3;
    return is_peak_clock(label) ? LABEL_PEAK_MHZ : LABEL_UNKNOWN;
}
